# @title Comprobaciones (ejecuta esta celda; contiene las respuestas)
import copy
import random
from collections.abc import Callable, Sequence
from typing import Any

import torch
from torch import Tensor, nn

from gru_lecture.homework.checking import (
    UNFINISHED,
    describe_error,
    diagnose,
    find_difference,
    gradient,
    to_result,
)

passed: set[str] = set()
draw = random.Random()  # sin semilla, para que no sirva una tabla de respuestas
SIZES = [(2, 5, 3, 4), (3, 7, 5, 2), (1, 4, 2, 6)]  # B, T, d, D_h
TOLERANCE = 1e-4
EXTRA_SOFTMAX = "Sobra el softmax: cross_entropy ya lo aplica."


class Mistake(Exception):
    pass


def as_results(value: Any) -> list:
    return [to_result("el resultado", value)]


def same(a: Any, b: Any) -> bool:
    return not find_difference(as_results(a), as_results(b), TOLERANCE)


def require_filled(answer: Any) -> None:
    if answer is ... or answer is None:
        raise Mistake(UNFINISHED)


def require_shape(answer: Tensor, shape: tuple[int, ...], hint: str = "") -> None:
    if answer.shape != shape:
        raise Mistake(f"La forma es {tuple(answer.shape)} y debería ser {shape}. {hint}".strip())


def require_gradient(answer: Any) -> None:
    if not getattr(answer, "requires_grad", False):
        raise Mistake("El resultado no deja pasar el gradiente: quita detach, no_grad o item.")


def expect(
    answer: Any,
    right: Any,
    typical: dict[str, Any],
    hint: str,
    sources: Sequence[Tensor] = (),
    tolerance: float = TOLERANCE,
) -> None:
    """Compara la forma, los valores y el gradiente respecto de cada tensor de `sources`.

    `typical` asocia cada explicación con el resultado que da ese error.
    """
    require_filled(answer)
    mistakes = [(explanation, as_results(wrong)) for explanation, wrong in typical.items()]
    problem = diagnose(as_results(answer), as_results(right), mistakes, tolerance, hint=hint)
    if problem:
        raise Mistake(problem)
    for source in sources:
        require_gradient(answer)
        if not same(gradient(answer, source), gradient(right, source)):
            raise Mistake("El valor es correcto, pero parte del gradiente se pierde: ¿usas detach?")


def check_lstm(cell_class: Any) -> None:
    for B, _, d, D_h in SIZES:
        cell = cell_class(d, D_h)
        x = torch.randn(B, d)
        h = torch.randn(B, D_h, requires_grad=True)
        c = torch.randn(B, D_h, requires_grad=True)
        both = torch.cat([h, x], -1)
        f = cell.forget(both).sigmoid()
        i = cell.input(both).sigmoid()
        o = cell.output(both).sigmoid()
        c_tilde = cell.candidate(both).tanh()
        memory = f * c + i * c_tilde
        h_next, c_next = cell(x, h, c)
        typical = {
            "En la LSTM, olvido y entrada son independientes: usa i, no 1 − f.": c_tilde.lerp(c, f),
            "Devuelve primero el estado oculto y después la memoria.": o * memory.tanh(),
        }
        expect(c_next, memory, typical, "La memoria suma lo que queda y lo que entra.", [h, c])
        typical = {"La memoria pasa por una tanh antes de mostrarse.": o * memory}
        expect(h_next, o * memory.tanh(), typical, "La salida regula la memoria nueva.", [h, c])


def check_blend(blend: Any) -> None:
    for B, _, _, D_h in SIZES:
        sources = [torch.rand(B, D_h, requires_grad=True) for _ in range(3)]
        h, h_tilde, z = sources
        typical = {
            "Está al revés: en esta clase, z multiplica al candidato.": z * h + (1 - z) * h_tilde,
            "Lo que se escribe deja de conservarse: falta el factor 1 − z.": h + z * h_tilde,
        }
        hint = "Los dos factores deben sumar 1."
        expect(blend(h, h_tilde, z), h.lerp(h_tilde, z), typical, hint, sources)


def check_gate(z: Any) -> None:
    require_filled(z)
    if isinstance(z, tuple | str) or torch.as_tensor(z).numel() != 1:
        raise Mistake("Escribe un solo número, con punto decimal y sin comillas, como 0.25.")
    a = torch.tensor(2 * 0.5 - 1 * 3 + 0.5)
    typical = {
        "Falta aplicar la sigmoide: una compuerta queda entre 0 y 1.": a,
        "Falta sumar el sesgo.": (a - 0.5).sigmoid(),
        "Eso es 1 − z. Revisa el signo del exponente.": (-a).sigmoid(),
        "El vector es [h, x]: el primer peso multiplica a h.": torch.tensor(6.0).sigmoid(),
    }
    hint = "Multiplica, suma el sesgo y aplica la sigmoide."
    expect(torch.as_tensor(z).item(), a.sigmoid(), typical, hint, tolerance=0.006)


def check_unit(number_unit: Any) -> None:
    """Con el mismo h, dos valores de `plural` deben dar dos unidades distintas."""
    for _ in range(6):
        D_h = draw.randint(3, 40)
        rising, falling, large = draw.sample(range(D_h), 3)
        groups = {rising: torch.randperm(200) % 2, falling: torch.randperm(200) % 2}
        h = 0.1 * torch.randn(200, D_h)
        h[:, rising] += 0.4 * (groups[rising] - 0.5)
        h[:, falling] -= 0.4 * (groups[falling] - 0.5)
        h[:, large] += 0.8
        answers = [number_unit(h, plural) for plural in groups.values()]
        require_filled(answers[0])
        if [int(answer) for answer in answers] != [rising, falling]:
            raise Mistake(
                "Separa las filas según plural, resta las dos medias de cada unidad y busca el "
                "mayor valor absoluto."
            )


def gru_step(cell: Any, x: Tensor, h: Tensor, r: Any = None, z: Any = None) -> Tensor:
    """Un paso de la GRU con las capas de `cell`. Cada compuerta puede fijarse a un valor."""
    if r is None:
        r = cell.reset(torch.cat([h, x], -1)).sigmoid()
    if z is None:
        z = cell.update(torch.cat([h, x], -1)).sigmoid()
    return h.lerp(cell.candidate(torch.cat([r * h, x], -1)).tanh(), z)


def check_cell(cell_class: Any) -> None:
    for B, _, d, D_h in SIZES:
        cell = cell_class(d, D_h)
        x = torch.randn(B, d)
        h = torch.rand(B, D_h, requires_grad=True)
        r = cell.reset(torch.cat([h, x], -1)).sigmoid()
        z = cell.update(torch.cat([h, x], -1)).sigmoid()
        proposed = cell.candidate(torch.cat([r * h, x], -1))
        reset_twice = (r * h).lerp(proposed.tanh(), z)
        typical = {
            "El candidato debe ver r * h, no h.": gru_step(cell, x, h, r=1.0),
            "En la mezcla va h sin filtrar; el reset solo afecta al candidato.": reset_twice,
            "La mezcla está al revés: z multiplica al candidato.": gru_step(cell, x, h, z=1 - z),
            "z tiene sus propios pesos: usa self.update, no self.reset.": gru_step(cell, x, h, z=r),
            "Al candidato le falta la tanh.": h.lerp(proposed, z),
            "El candidato usa tanh, no la sigmoide.": h.lerp(proposed.sigmoid(), z),
        }
        hint = "Compara z, h_tilde y la mezcla con su ecuación: la capa, la función y su entrada."
        expect(cell(x, h), gru_step(cell, x, h), typical, hint, [h, *cell.parameters()])


def check_parameters(count: Any) -> None:
    """Cada explicación habla solo de lo que está mal: los bloques, los sesgos o ambos."""
    about_blocks = {
        1: "Has contado un solo bloque; hay uno por compuerta y otro para el candidato.",
        2: "Además de las dos compuertas, el candidato es un bloque.",
        3: "",
        4: "Cuatro bloques son los de la LSTM.",
    }
    about_biases = {
        0: "Faltan los sesgos.",
        1: "Has contado un sesgo por bloque; PyTorch guarda dos.",
        2: "",
    }
    sizes = [(100, 128)] + [draw.sample(range(2, 999), 2) for _ in range(5)]
    for d, D_h in sizes:
        matrix = D_h * (d + D_h)
        typical = {
            "Cada sesgo es un vector de D_h números, no un solo número.": 3 * (matrix + 2),
            "Los dos sesgos están en cada bloque, no una vez en total.": 3 * matrix + 2 * D_h,
            "Faltan los pesos que multiplican al estado.": 3 * D_h * (d + 2),
            "Faltan los pesos que multiplican a la entrada.": 3 * D_h * (D_h + 2),
        }
        for blocks, blocks_error in about_blocks.items():
            for biases, biases_error in about_biases.items():
                explanation = f"{blocks_error} {biases_error}".strip()
                if explanation:
                    typical[explanation] = blocks * (matrix + biases * D_h)
        hint = "Compara tu fórmula con las formas de nn.GRU(5, 7).parameters()."
        expect(count(d, D_h), 3 * (matrix + 2 * D_h), typical, hint)


def copy_direction(rnn: nn.GRU, suffix: str = "_l0") -> nn.GRUCell:
    """Una celda con los pesos de una dirección de la capa."""
    cell = nn.GRUCell(rnn.input_size, rnn.hidden_size)
    cell.load_state_dict({name: getattr(rnn, name + suffix) for name in cell.state_dict()})
    return cell


def check_unroll(unroll: Any) -> None:
    for B, T, d, D_h in SIZES:
        rnn = nn.GRU(d, D_h, batch_first=True)
        cell = copy_direction(rnn)
        x = torch.randn(B, T, d, requires_grad=True)
        from_zero = cell(x.flatten(0, 1)).view(B, T, D_h)
        typical = {"Cada paso empieza de cero: pásale el estado del paso anterior.": from_zero}
        expect(unroll(cell, x), rnn(x)[0], typical, "La entrada del paso t es x[:, t].", [x])


def check_removed_parts(cell_classes: Any) -> None:
    if "celda" not in passed:
        raise Mistake("Resuelve antes el ejercicio 5: este usa tu GRUCell.")
    no_reset_class, no_update_class = cell_classes
    for B, _, d, D_h in SIZES:
        x = torch.randn(B, d)
        h = torch.rand(B, D_h, requires_grad=True)

        cell = no_reset_class(d, D_h)
        typical = {
            "NoReset todavía usa el reset.": gru_step(cell, x, h),
            "En NoReset has puesto r = 0; se pide r = 1.": gru_step(cell, x, h, r=0.0),
        }
        hint = "En NoReset, el candidato recibe h entero y la mezcla no cambia."
        expect(cell(x, h), gru_step(cell, x, h, r=1.0), typical, hint, [h])

        cell = no_update_class(d, D_h)
        typical = {
            "NoUpdate todavía usa la compuerta de actualización.": gru_step(cell, x, h),
            "En NoUpdate has puesto z = 0; se pide z = 1.": h,
            "NoUpdate debe conservar el reset.": gru_step(cell, x, h, r=1.0, z=1.0),
        }
        hint = "En NoUpdate, el estado nuevo es el candidato."
        expect(cell(x, h), gru_step(cell, x, h, z=1.0), typical, hint, [h])


def check_both(unroll_both: Any) -> None:
    if "secuencia" not in passed:
        raise Mistake("Resuelve antes el ejercicio 7: este usa tu unroll.")
    for B, T, d, D_h in SIZES:
        rnn = nn.GRU(d, D_h, batch_first=True, bidirectional=True)
        x = torch.randn(B, T, d, requires_grad=True)
        output, _ = rnn(x)
        ahead, back = output.chunk(2, -1)
        read_forwards = rnn(x.flip(1))[0][..., D_h:].flip(1)
        wrong_halves = {
            "Los estados hacia atrás quedan en orden inverso: inviértelos de nuevo.": back.flip(1),
            "La segunda celda lee hacia delante: invierte x.": read_forwards,
        }
        typical = {why: torch.cat([ahead, half], -1) for why, half in wrong_halves.items()}
        answer = unroll_both(copy_direction(rnn), copy_direction(rnn, "_l0_reverse"), x)
        hint = "Invierte x, léela con backward e invierte los estados."
        expect(answer, output, typical, hint, [x])


def check_summary(summary: Any) -> None:
    """Vale cualquier resumen en el que las dos direcciones de arriba hayan leído todo."""
    for layers, (B, T, d, D_h) in zip((3, 2, 1), SIZES[::-1], strict=True):
        rnn = nn.GRU(d, D_h, layers, batch_first=True, bidirectional=True)
        x = torch.randn(B, T, d, requires_grad=True)
        answer = summary(rnn, x)
        require_filled(answer)
        require_shape(answer, (B, 2 * D_h))
        if same(answer, rnn(x)[0][:, -1]):
            raise Mistake("En la última posición, la dirección hacia atrás solo ha leído un token.")
        require_gradient(answer)
        if not gradient(answer, rnn.get_parameter(f"weight_ih_l{layers - 1}")).any():
            raise Mistake(f"Con {layers} capas, eso es una capa inferior: cuenta desde el final.")
        all_weights_learn = all(gradient(answer, weight).any() for weight in rnn.parameters())
        for half in answer[0].chunk(2):
            has_read = gradient(half, x).any(dim=-1)  # (B, T)
            if not all_weights_learn or not has_read[0].all():
                raise Mistake("Cada dirección debe aportar su mitad, tras leer toda la secuencia.")
            if has_read[1:].any():
                raise Mistake("El resumen de una secuencia depende de otras: revisa los ejes.")


def check_layers(top_state: Any) -> None:
    for layers in 5, 3, 2, 1:
        rnn = nn.GRU(3, 4, layers, batch_first=True)
        x = torch.randn(2, 5, 3)
        _, h_n = rnn(x)
        typical = {"h_n[0] es la capa inferior: las demás no reciben gradiente.": h_n[0]}
        for k in range(1, layers - 1):
            why = f"h_n[{k}] solo es la superior si hay {k + 1} capas: cuenta desde el final."
            typical[why] = h_n[k]
        hint = "h_n tiene una fila por capa; la superior va al final."
        expect(top_state(rnn, x), h_n[-1], typical, hint, list(rnn.parameters()))


def mask_words(lengths: Tensor, T: int) -> Tensor:
    """(B, T): verdadero en cada palabra, y falso en el relleno."""
    return torch.arange(T) < lengths[:, None]


def check_padding(final_state: Any) -> None:
    for _, T, d, D_h in SIZES:
        lengths = torch.tensor([T - 1, 1, T, T // 2])
        B = len(lengths)
        rnn = nn.GRU(d, D_h, batch_first=True)
        x = torch.randn(B, T, d)
        x[~mask_words(lengths, T)] = 0
        output, h_n = rnn(x)
        typical = {"La GRU sigue leyendo el relleno: aunque sea cero, cambia el estado.": h_n[-1]}
        hint = "Empaqueta con batch_first=True y enforce_sorted=False."
        right = output[range(B), lengths - 1]
        expect(final_state(rnn, x, lengths), right, typical, hint, list(rnn.parameters()))


def find_layer(model: nn.Module, kind: type[nn.Module]) -> Any:
    found = [layer for layer in model.modules() if isinstance(layer, kind)]
    if len(found) != 1:
        raise Mistake(f"El modelo necesita exactamente una capa nn.{kind.__name__}.")
    return found[0]


def check_classifier(model_class: Any) -> None:
    lengths = torch.tensor([2, 6, 4])
    for words, d, D_h, classes in (9, 3, 4, 2), (20, 5, 2, 3):
        model = model_class(words, d, D_h, classes).eval()
        embedding = find_layer(model, nn.Embedding)
        rnn = find_layer(model, nn.GRU)
        linear = find_layer(model, nn.Linear)
        if not (rnn.bidirectional and rnn.batch_first):
            raise Mistake("La GRU necesita bidirectional=True y batch_first=True.")
        if embedding.weight.shape != (words, d) or rnn.hidden_size != D_h:
            raise Mistake("Revisa los tamaños: el embedding es vocabulary × d, y la GRU, de D_h.")
        if (linear.in_features, linear.out_features) != (2 * D_h, classes):
            raise Mistake("Revisa los tamaños: la capa lineal va de 2·D_h a classes.")

        tokens = torch.randint(1, words, (3, 6))
        tokens[~mask_words(lengths, 6)] = 0
        x = embedding(tokens)
        finals = [rnn(text[:n])[1][-2:] for text, n in zip(x, lengths, strict=True)]
        ahead, back = torch.stack(finals, dim=1)  # cada uno, (B, D_h)
        output, h_n = rnn(x)
        answer = model(tokens, lengths)
        require_filled(answer)

        # Los dos estados finales pueden concatenarse en cualquier orden.
        right = linear(torch.cat([ahead, back], -1))
        swapped = linear(torch.cat([back, ahead], -1))
        unpacked = linear(torch.cat([h_n[-2], h_n[-1]], -1))
        typical = {
            "La GRU lee el relleno: empaqueta con las longitudes.": unpacked,
            "Empaqueta y usa h_n, no la última posición de output.": linear(output[:, -1]),
            EXTRA_SOFTMAX: right.softmax(-1),
        }
        if same(answer, swapped):
            right = swapped
        hint = "Empaqueta, concatena los dos estados finales y aplica la capa lineal."
        expect(answer, right, typical, hint, list(model.parameters()))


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

    def train_copy(epochs: int = 3, zero_grad: bool = True, clip: float = 1.0) -> Tensor:
        model = copy.deepcopy(start)
        optimizer = torch.optim.Adam(model.parameters(), lr=0.07)
        for tokens, lengths, labels in batches * epochs:
            if zero_grad:
                optimizer.zero_grad()
            nn.functional.cross_entropy(model(tokens, lengths), labels).backward()
            nn.utils.clip_grad_norm_(model.parameters(), clip)
            optimizer.step()
        return model.weight

    fit(model, batches, 3, 0.07)
    typical = {
        "Los pesos no cambian: hacen falta loss.backward() y optimizer.step().": start.weight,
        "Los gradientes se acumulan: falta optimizer.zero_grad().": train_copy(zero_grad=False),
        "Recorta la norma del gradiente a 1, entre backward y step.": train_copy(clip=torch.inf),
        "Solo das una pasada: repítela en cada época.": train_copy(epochs=1),
    }
    hint = "Un solo Adam con tasa lr, y un paso por lote, en orden."
    expect(model.weight, train_copy(), typical, hint)
    if not model.was_training:
        raise Mistake("Falta model.train(): sin él, el dropout puede quedar apagado.")


def check_tagger(model_class: Any) -> None:
    """Va por partes, para que cada mensaje hable solo de lo que falla."""
    B, T, tags = 3, 7, 5
    lengths = torch.tensor([2, 6, 4])  # ninguna oración ocupa todo el ancho del lote
    is_word = mask_words(lengths, T)
    tokens = torch.randint(1, 9, (B, T, 2))
    tokens[~is_word] = 0
    for bidirectional, D_h in (False, 48), (True, 48), (False, 7), (True, 3):
        model = model_class(9, tags, bidirectional, D_h)
        width = 2 * D_h if bidirectional else D_h
        if model.linear.in_features != width:
            raise Mistake(
                f"Con bidirectional={bidirectional} y D_h={D_h}, la capa lineal recibe {width} "
                f"números por palabra, no {model.linear.in_features}."
            )

        answer = model(tokens, lengths)
        require_filled(answer)
        if not isinstance(answer, Tensor):
            raise Mistake("Devuelve un tensor: pad_packed_sequence da el tensor y las longitudes.")
        if answer.shape[-1] == width:
            raise Mistake("Eso son los estados de la GRU: falta aplicarles la capa lineal.")
        if answer.shape == (B, 6, tags):
            raise Mistake("La salida es más corta que el lote: usa total_length.")
        if answer.shape[1:] == (B, tags) and len(answer) >= 6:
            raise Mistake("El lote y el tiempo salen cambiados: desempaqueta con batch_first=True.")
        require_shape(answer, (B, T, tags), "Hace falta una salida por palabra.")

        x = model.embedding(tokens).flatten(2)
        states = [model.rnn(text[:n])[0] for text, n in zip(x, lengths, strict=True)]
        right = model.linear(torch.cat(states))  # (palabras, tags)
        unpacked = model.linear(model.rnn(x)[0])[is_word]
        typical = {
            "La dirección hacia atrás empieza leyendo el relleno: empaqueta.": unpacked,
            EXTRA_SOFTMAX: right.softmax(-1),
        }
        hint = "Compara cada paso de forward con el enunciado."
        expect(answer[is_word], right, typical, hint, list(model.parameters()))


def check_tagging_loss(tagging_loss: Any) -> None:
    B, T, count = 3, 6, 5
    is_word = mask_words(torch.tensor([2, 6, 4]), T)
    for no_tag in 0, -100, -1:
        logits = torch.randn(B, T, count, requires_grad=True)
        tags = torch.randint(1, count, (B, T))
        tags[~is_word] = no_tag
        right = nn.functional.cross_entropy(logits[is_word], tags[is_word])
        with_padding = nn.functional.cross_entropy(logits.mT, tags.clamp(min=0))
        after_softmax = nn.functional.cross_entropy(logits[is_word].softmax(-1), tags[is_word])
        words = is_word.sum()
        typical = {
            "El relleno cuenta en la pérdida: usa ignore_index=no_tag.": with_padding,
            "Se pide la media, no la suma.": right * words,
            "La media es entre las palabras, sin contar el relleno.": right * words / (B * T),
            EXTRA_SOFTMAX: after_softmax,
        }
        hint = "cross_entropy espera las formas (B·T, tags) y (B·T,)."
        expect(tagging_loss(logits, tags, no_tag), right, typical, hint, [logits])


def check_joined(join_steps: Any) -> None:
    for B, _, _, D_h in SIZES:
        a1, b1, a2, b2, h = torch.rand(5, B, D_h)
        a, b = join_steps((a1, b1), (a2, b2))
        require_filled(a)
        require_filled(b)
        typical = {
            "El orden está al revés: `first` se aplica primero.": a1 * (a2 * h + b2) + b1,
            "Lo que escribe el primer paso también se multiplica por a2.": a1 * a2 * h + b1 + b2,
        }
        expect(a * h + b, a2 * (a1 * h + b1) + b2, typical, "Sustituye un paso dentro del otro.")


CHECKS: dict[str, Callable[[Any], None]] = {
    "lstm": check_lstm,
    "mezcla": check_blend,
    "compuerta": check_gate,
    "unidad": check_unit,
    "celda": check_cell,
    "parámetros": check_parameters,
    "secuencia": check_unroll,
    "piezas": check_removed_parts,
    "bidireccional": check_both,
    "resumen": check_summary,
    "capas": check_layers,
    "relleno": check_padding,
    "clasificador": check_classifier,
    "entrenamiento": check_training,
    "etiquetador": check_tagger,
    "pérdida": check_tagging_loss,
    "mingru": check_joined,
}


def check(name: str, answer: Any) -> None:
    passed.discard(name)
    torch.manual_seed(0)
    try:
        CHECKS[name](answer)
    except Mistake as mistake:
        print(f"✗ {mistake}")
    except Exception as error:
        print(f"✗ {describe_error(error)}")
    else:
        passed.add(name)
        print(f"✓ Correcto. Llevas {len(passed)} de {len(CHECKS)}.")
