# @title Comprobaciones (ejecuta esta celda; contiene las respuestas)
import copy
import random
from collections.abc import Callable, Sequence
from typing import Any

import torch
from torch import Tensor, nn

passed: set[str] = set()
draw = random.Random()  # sin semilla, para que no sirva una tabla de respuestas
SIZES = [(2, 5, 3, 4), (3, 7, 5, 2), (1, 4, 2, 6)]  # B, T, d, D_h


class Mistake(Exception):
    pass


def same(a: Any, b: Any, tolerance: float = 1e-4) -> bool:
    a, b = torch.as_tensor(a).double(), torch.as_tensor(b).double()
    return a.shape == b.shape and bool((a - b).abs().max() <= tolerance)


def filled_in(answer: Any) -> None:
    if answer is ... or answer is None:
        raise Mistake("Falta completar: sustituye los ... por tu respuesta.")


def gradients(result: Any, sources: Sequence[Tensor]) -> list[Tensor]:
    if not getattr(result, "requires_grad", False):
        raise Mistake("El resultado no deja pasar el gradiente: quita detach, no_grad o item.")
    probe = torch.arange(1.0, result.numel() + 1).sin().view_as(result)
    found = torch.autograd.grad(result, sources, probe, retain_graph=True, materialize_grads=True)
    return list(found)


def expect(
    answer: Any, right: Any, typical: dict[str, Any], hint: str, sources: Sequence[Tensor] = ()
) -> None:
    """`typical` asocia cada explicación con el resultado que da ese error."""
    filled_in(answer)
    if not same(answer, right):
        for explanation, wrong in typical.items():
            if same(answer, wrong):
                raise Mistake(explanation)
        got, wanted = (tuple(torch.as_tensor(value).shape) for value in (answer, right))
        raise Mistake(
            hint if got == wanted else f"La forma es {got} y debería ser {wanted}. {hint}"
        )
    if sources and not all(map(same, gradients(answer, sources), gradients(right, sources))):
        raise Mistake("El valor es correcto, pero parte del gradiente se pierde: ¿usas detach?")


def check_gate(z: Any) -> None:
    filled_in(z)
    if isinstance(z, tuple | str) or torch.as_tensor(z).numel() != 1:
        raise Mistake("Escribe un solo número, con punto decimal y sin comillas, como 0.25.")
    z, a = torch.as_tensor(z).item(), torch.tensor(2 * 0.5 - 1 * 3 + 0.5)
    typical = {
        "Falta aplicar la sigmoide: una compuerta queda entre 0 y 1.": a,
        "Falta sumar el sesgo.": (a - 0.5).sigmoid(),
        "Eso es 1 − z. Revisa el signo del exponente.": (-a).sigmoid(),
        "El vector es [h, x]: el primer peso multiplica a h.": torch.tensor(6.0).sigmoid(),
    }
    if not same(z, a.sigmoid(), 0.006):
        reasons = (why for why, wrong in typical.items() if same(z, wrong, 0.006))
        raise Mistake(next(reasons, "Multiplica, suma el sesgo y aplica la sigmoide."))


def check_blend(blend: Any) -> None:
    for B, _, _, D_h in SIZES:
        h, h_tilde, z = sources = [torch.rand(B, D_h, requires_grad=True) for _ in range(3)]
        typical = {
            "Está al revés: en esta clase, z multiplica al candidato.": z * h + (1 - z) * h_tilde,
            "Lo que se escribe deja de conservarse: falta el factor 1 − z.": h + z * h_tilde,
        }
        expect(
            blend(h, h_tilde, z),
            h.lerp(h_tilde, z),
            typical,
            "Los dos factores deben sumar 1.",
            sources,
        )


def check_parameters(count: Any) -> None:
    for d, D_h in [(100, 128), *(draw.sample(range(2, 999), 2) for _ in range(5))]:
        block = D_h * (d + D_h + 2)
        typical = {
            "Has contado un sesgo por bloque; PyTorch guarda dos.": 3 * (block - D_h),
            "Además de las dos compuertas, el candidato es un bloque.": 2 * block,
            "Cuatro bloques son los de la LSTM.": 4 * block,
        }
        expect(count(d, D_h), 3 * block, typical, "Cada matriz mide D_h × (D_h + d).")


def check_cell(kind: Any) -> None:
    for B, _, d, D_h in SIZES:
        cell, x, h = kind(d, D_h), torch.randn(B, d), torch.rand(B, D_h, requires_grad=True)
        r, z = (gate(torch.cat([h, x], -1)).sigmoid() for gate in (cell.reset, cell.update))
        proposed, unfiltered = (cell.candidate(torch.cat([past, x], -1)) for past in (r * h, h))
        h_tilde = proposed.tanh()
        typical = {
            "El candidato debe ver r * h, no h.": h.lerp(unfiltered.tanh(), z),
            "En la mezcla va h sin filtrar; el reset solo afecta al candidato.": (r * h).lerp(
                h_tilde, z
            ),
            "La mezcla está al revés: z multiplica al candidato.": h_tilde.lerp(h, z),
            "z tiene sus propios pesos: usa self.update, no self.reset.": h.lerp(h_tilde, r),
            "Al candidato le falta la tanh.": h.lerp(proposed, z),
            "El candidato usa tanh, no la sigmoide.": h.lerp(proposed.sigmoid(), z),
        }
        hint = (
            "Compara z, h_tilde y la mezcla con su ecuación: la capa, la función y lo que reciben."
        )
        expect(cell(x, h), h.lerp(h_tilde, z), typical, hint, [h, *cell.parameters()])


def twin(rnn: nn.GRU, suffix: str = "_l0") -> nn.GRUCell:
    """Una celda con los pesos de una dirección de la capa."""
    cell = nn.GRUCell(rnn.input_size, rnn.hidden_size)
    cell.load_state_dict({name: getattr(rnn, name + suffix) for name in cell.state_dict()})
    return cell


def check_unroll(unroll: Any) -> None:
    for B, T, d, D_h in SIZES:
        rnn, x = nn.GRU(d, D_h, batch_first=True), torch.randn(B, T, d, requires_grad=True)
        alone = twin(rnn)(x.flatten(0, 1)).view(B, T, D_h)
        typical = {"Cada paso empieza de cero: pásale el estado del paso anterior.": alone}
        expect(unroll(twin(rnn), x), rnn(x)[0], typical, "La entrada del paso t es x[:, t].", [x])


def check_both(unroll_both: Any) -> None:
    if "secuencia" not in passed:
        raise Mistake("Resuelve antes el ejercicio 7: este usa tu unroll.")
    for B, T, d, D_h in SIZES:
        rnn, x = (
            nn.GRU(d, D_h, batch_first=True, bidirectional=True),
            torch.randn(B, T, d, requires_grad=True),
        )
        ahead, back = rnn(x)[0].chunk(2, -1)
        wrong = {
            "Los estados hacia atrás quedan en orden inverso: inviértelos de nuevo.": back.flip(1),
            "La segunda celda lee hacia delante: invierte x.": rnn(x.flip(1))[0][..., D_h:].flip(1),
        }
        typical = {why: torch.cat([ahead, half], -1) for why, half in wrong.items()}
        answer = unroll_both(twin(rnn), twin(rnn, "_l0_reverse"), x)
        expect(
            answer,
            rnn(x)[0],
            typical,
            "Invierte x, léela con backward e invierte los estados.",
            [x],
        )


def check_summary(summary: Any) -> None:
    """Vale cualquier resumen en el que las dos direcciones de arriba hayan leído todo."""
    for layers, (B, T, d, D_h) in zip((3, 2, 1), SIZES[::-1], strict=True):
        rnn = nn.GRU(d, D_h, layers, batch_first=True, bidirectional=True)
        x = torch.randn(B, T, d, requires_grad=True)
        filled_in(answer := summary(rnn, x))
        if answer.shape != (B, 2 * D_h):
            raise Mistake(f"La forma es {tuple(answer.shape)} y debería ser {(B, 2 * D_h)}.")
        if same(answer, rnn(x)[0][:, -1]):
            raise Mistake("En la última posición, la dirección hacia atrás solo ha leído un token.")
        if not gradients(answer, [rnn.get_parameter(f"weight_ih_l{layers - 1}")])[0].any():
            raise Mistake(f"Con {layers} capas, eso es una capa inferior: cuenta desde el final.")
        reads = [gradients(half[0], [x])[0].any(dim=-1) for half in answer.chunk(2, dim=-1)]
        learns = gradients(answer, list(rnn.parameters()))
        if not all(g.any() for g in learns) or not all(read[0].all() for read in reads):
            raise Mistake("Cada dirección debe aportar su mitad, tras leer toda la secuencia.")
        if any(read[1:].any() for read in reads):
            raise Mistake("El resumen de una secuencia depende de otras del lote: revisa los ejes.")


def check_padding(final_state: Any) -> None:
    for _, T, d, D_h in SIZES:
        lengths = torch.tensor([T - 1, 1, T, T // 2])
        B, rnn = len(lengths), nn.GRU(d, D_h, batch_first=True)
        x = torch.randn(B, T, d) * (torch.arange(T) < lengths[:, None])[..., None]
        output, h_n = rnn(x)
        typical = {"La GRU sigue leyendo el relleno: aunque sea cero, cambia el estado.": h_n[-1]}
        hint = "Empaqueta con batch_first=True y enforce_sorted=False."
        right = output[range(B), lengths - 1]
        expect(final_state(rnn, x, lengths), right, typical, hint, list(rnn.parameters()))


def check_layers(top_state: Any) -> None:
    for layers in 5, 3, 2, 1:
        rnn, x = nn.GRU(3, 4, layers, batch_first=True), torch.randn(2, 5, 3)
        _, h_n = rnn(x)
        typical = {"h_n[0] es la capa inferior: las demás no reciben gradiente.": h_n[0]}
        for k in range(1, layers - 1):
            typical[
                f"h_n[{k}] solo es la superior si hay {k + 1} capas: cuenta desde el final."
            ] = h_n[k]
        hint = "h_n tiene una fila por capa; la superior va al final."
        expect(top_state(rnn, x), h_n[-1], typical, hint, list(rnn.parameters()))


def check_tagger(kind: Any) -> None:
    tokens = torch.randint(9, (2, 6, 2))
    for bidirectional, D_h in (False, 48), (True, 48), (False, 7), (True, 3):
        model = kind(9, 5, bidirectional, D_h)
        output, _ = model.rnn(model.embedding(tokens).flatten(2))
        if model.linear.in_features != output.shape[-1]:
            raise Mistake("La capa lineal recibe D_h números con una dirección y 2·D_h con dos.")
        logits = model.linear(output)
        typical = {"Sobra el softmax: cross_entropy ya lo aplica.": logits.softmax(-1)}
        hint = "Hace falta una salida por palabra: usa output."
        expect(model(tokens), logits, typical, hint, list(model.parameters()))


def layer_of(model: nn.Module, kind: type[nn.Module]) -> Any:
    found = [layer for layer in model.modules() if isinstance(layer, kind)]
    if len(found) != 1:
        raise Mistake(f"El modelo necesita exactamente una capa nn.{kind.__name__}.")
    return found[0]


def check_classifier(kind: Any) -> None:
    lengths = torch.tensor([2, 6, 4])
    for words, d, D_h, classes in (9, 3, 4, 2), (20, 5, 2, 3):
        model = kind(words, d, D_h, classes).eval()
        embedding, rnn, linear = (layer_of(model, k) for k in (nn.Embedding, nn.GRU, nn.Linear))
        if not (rnn.bidirectional and rnn.batch_first):
            raise Mistake("La GRU necesita bidirectional=True y batch_first=True.")
        sizes = (*embedding.weight.shape, rnn.hidden_size, linear.in_features, linear.out_features)
        if sizes != (words, d, D_h, 2 * D_h, classes):
            raise Mistake("Revisa los tamaños: la capa lineal va de 2·D_h a classes.")
        tokens = torch.randint(1, words, (3, 6)) * (torch.arange(6) < lengths[:, None])
        x = embedding(tokens)
        alone = [rnn(text[:n])[1][-2:].flatten() for text, n in zip(x, lengths, strict=True)]
        right, (output, h_n) = linear(torch.stack(alone)), rnn(x)
        typical = {
            "La GRU lee el relleno: empaqueta con las longitudes.": linear(
                torch.cat([*h_n[-2:]], -1)
            ),
            "Empaqueta y usa h_n, no la última posición de output.": linear(output[:, -1]),
            "Sobra el softmax: cross_entropy ya lo aplica.": right.softmax(-1),
        }
        hint = "Empaqueta, concatena h_n[-2] y h_n[-1], en ese orden, y aplica la capa lineal."
        expect(model(tokens, lengths), right, typical, hint, list(model.parameters()))


class Probe(nn.Linear):
    """Un modelo mínimo, con gradientes grandes, que anota en qué modo lo usan."""

    was_training = False

    def forward(self, tokens: Tensor, lengths: Tensor) -> Tensor:
        self.was_training = self.training
        return super().forward(tokens * lengths[:, None])


def check_training(fit: Any) -> None:
    batches = [(torch.randn(4, 3), torch.full((4,), n), torch.randint(2, (4,))) for n in (9, 1, 4)]
    model = Probe(3, 2).eval()
    start = copy.deepcopy(model)

    def trained(epochs: int = 3, fresh: bool = True, clip: float = 1.0) -> Tensor:
        model = copy.deepcopy(start)
        optimizer = torch.optim.Adam(model.parameters(), lr=0.07)
        for tokens, lengths, labels in batches * epochs:
            if fresh:
                optimizer.zero_grad()
            nn.functional.cross_entropy(model(tokens, lengths), labels).backward()
            nn.utils.clip_grad_norm_(model.parameters(), clip)
            optimizer.step()
        return model.weight

    fit(model, batches, 3, 0.07)
    typical = {
        "Los pesos no cambian: hacen falta loss.backward() y optimizer.step().": start.weight,
        "Los gradientes se acumulan: falta optimizer.zero_grad().": trained(fresh=False),
        "Recorta la norma del gradiente a 1, entre backward y step.": trained(clip=torch.inf),
        "Solo das una pasada: repítela en cada época.": trained(epochs=1),
    }
    expect(
        model.weight, trained(), typical, "Un solo Adam con tasa lr, y un paso por lote, en orden."
    )
    if not model.was_training:
        raise Mistake("Falta model.train(): sin él, el dropout puede quedar apagado.")


def check_unit(number_unit: Any) -> None:
    for sign in [1, -1] * 6:
        unit = draw.randrange(D_h := draw.randint(3, 40))
        plural = torch.randperm(200) % 2
        h = 0.1 * torch.randn(200, D_h) + 0.8 * (torch.arange(D_h) == unit - 1)
        h[:, unit] += sign * 0.4 * (plural - 0.5)
        filled_in(answer := number_unit(h, plural))
        if int(answer) != unit:
            raise Mistake("Resta las dos medias de cada unidad, y busca el mayor valor absoluto.")


def check_joined(join_steps: Any) -> None:
    for B, _, _, D_h in SIZES:
        a1, b1, a2, b2, h = torch.rand(5, B, D_h)
        a, b = join_steps((a1, b1), (a2, b2))
        filled_in(a)
        filled_in(b)
        typical = {
            "El orden está al revés: `first` se aplica primero.": a1 * (a2 * h + b2) + b1,
            "Lo que escribe el primer paso también se multiplica por a2.": a1 * a2 * h + b1 + b2,
        }
        expect(a * h + b, a2 * (a1 * h + b1) + b2, typical, "Sustituye un paso dentro del otro.")


def check_lstm(kind: Any) -> None:
    for B, _, d, D_h in SIZES:
        cell, x = kind(d, D_h), torch.randn(B, d)
        h, c = sources = [torch.randn(B, D_h, requires_grad=True) for _ in range(2)]
        layers = cell.forget, cell.input, cell.output, cell.candidate
        *gates, proposed = (layer(torch.cat([h, x], -1)) for layer in layers)
        (f, i, o), c_tilde = (gate.sigmoid() for gate in gates), proposed.tanh()
        memory, (h_next, c_next) = f * c + i * c_tilde, cell(x, h, c)
        typical = {
            "En la LSTM, olvido y entrada son independientes: usa i, no 1 − f.": c_tilde.lerp(c, f),
            "Devuelve primero el estado oculto y después la memoria.": o * memory.tanh(),
        }
        expect(c_next, memory, typical, "La memoria suma lo que queda y lo que entra.", sources)
        typical = {"La memoria pasa por una tanh antes de mostrarse.": o * memory}
        expect(h_next, o * memory.tanh(), typical, "La salida regula la memoria nueva.", sources)


CHECKS: dict[str, Callable[[Any], None]] = {
    "compuerta": check_gate,
    "mezcla": check_blend,
    "parámetros": check_parameters,
    "celda": check_cell,
    "secuencia": check_unroll,
    "bidireccional": check_both,
    "resumen": check_summary,
    "relleno": check_padding,
    "capas": check_layers,
    "etiquetador": check_tagger,
    "clasificador": check_classifier,
    "entrenamiento": check_training,
    "unidad": check_unit,
    "mingru": check_joined,
    "lstm": check_lstm,
}


def check(name: str, answer: Any) -> None:
    passed.discard(name)
    torch.manual_seed(0)
    try:
        CHECKS[name](answer)
    except Mistake as mistake:
        print(f"✗ {mistake}")
    except Exception as error:
        if "ellipsis" in str(error).lower():
            print("✗ Falta completar: sustituye los ... por tu respuesta.")
        else:
            print(f"✗ Tu código lanza un error. {type(error).__name__}: {error}")
    else:
        passed.add(name)
        print(f"✓ Correcto. Llevas {len(passed)} de {len(CHECKS)}.")
