# %% [markdown]
# # Práctica: GRU y RNN bidireccionales
#
# Quince ejercicios, en el orden de la clase. En cada uno, sustituye los
# `...` por tu código, o corrige la línea indicada, y ejecuta la celda: `check` te dirá si está
# bien o qué revisar.
#
# Solo necesitas PyTorch; no hace falta GPU. En Colab, elige **Archivo → Subir notebook**. La
# última sección descarga un corpus pequeño.
#
# Ejecuta primero las dos celdas siguientes. La segunda define las comprobaciones: no la leas
# todavía, porque contiene las respuestas.

# %%
import os
import random
from collections import Counter
from pathlib import Path

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pack_padded_sequence

# %%
from checks import check, passed

# %% [markdown]
# ## 1. La LSTM, como repaso
#
# Escribe un paso de la LSTM. Sus tres compuertas y su candidato leen $[h_{t-1}, x_t]$, cada uno con
# su capa. La de olvido regula la memoria anterior; la de entrada, el candidato; y la de salida,
# cuánto de $\tanh(c_t)$ se muestra. Devuelve el estado oculto y la memoria, en ese orden.


# %%
class LSTMCell(nn.Module):
    def __init__(self, d: int, D_h: int) -> None:
        super().__init__()
        self.forget = nn.Linear(D_h + d, D_h)
        self.input = nn.Linear(D_h + d, D_h)
        self.output = nn.Linear(D_h + d, D_h)
        self.candidate = nn.Linear(D_h + d, D_h)

    def forward(self, x: Tensor, h: Tensor, c: Tensor) -> tuple[Tensor, Tensor]:
        both = torch.cat([h, x], dim=-1)
        f = torch.sigmoid(self.forget(both))  # blank
        i = torch.sigmoid(self.input(both))  # blank
        o = torch.sigmoid(self.output(both))  # blank
        c = f * c + i * torch.tanh(self.candidate(both))  # blank
        return o * torch.tanh(c), c  # blank: return ..., ...


check("lstm", LSTMCell)

# %% [markdown]
# ## 2. La mezcla
#
# Escribe el estado nuevo a partir del anterior `h`, el candidato `h_tilde` y la compuerta `z`.
# Con $z = 0$ debe copiar el estado anterior, y con $z = 1$, reemplazarlo.


# %%
def blend(h: Tensor, h_tilde: Tensor, z: Tensor) -> Tensor:
    return (1 - z) * h + z * h_tilde  # blank: return ...


check("mezcla", blend)

# %% [markdown]
# ## 3. Una compuerta a mano
#
# $$z_t = \sigma(W_z\,[h_{t-1}, x_t] + b_z), \qquad \sigma(a) = \frac{1}{1 + e^{-a}}$$
#
# Una celda de una sola unidad tiene $W_z = (2;\ -1)$ y $b_z = 0{,}5$. Calcula $z_t$ con dos
# decimales cuando $h_{t-1} = 0{,}5$ y $x_t = 3$. En Python, el decimal se escribe con punto.

# %%
z_by_hand = 0.18  # blank: z_by_hand = ...

check("compuerta", z_by_hand)

# %% [markdown]
# ## 4. La unidad que recuerda al sujeto
#
# En el laboratorio, una unidad suele recordar si el sujeto es singular o plural. Vas a
# encontrarla: `h` tiene el estado final de cada oración, `(B, D_h)`, y `plural` vale 1 o 0 en cada
# una. Devuelve el índice de la unidad cuya media más difiere entre los dos grupos.


# %%
def number_unit(h: Tensor, plural: Tensor) -> int:
    gap = h[plural == 1].mean(dim=0) - h[plural == 0].mean(dim=0)  # blank
    return int(gap.abs().argmax())  # blank: return ...


check("unidad", number_unit)

# %% [markdown]
# Ahora entrenamos la celda del laboratorio, con tu mezcla. Después, dos oraciones que solo difieren
# en el sujeto intercambian una unidad justo tras él: si el número viaja en ella, cambia el verbo.

# %%
SUBJECTS = [
    ["la llave", "la puerta", "la casa", "la foto", "la caja", "la amiga"],
    ["las llaves", "las puertas", "las casas", "las fotos", "las cajas", "las amigas"],
]
WORDS = sorted({"de", *" ".join(SUBJECTS[0] + SUBJECTS[1]).split()})


def sentence_pairs(count: int) -> Tensor:
    """(2·count, 14): cada oración, hasta el verbo, con el sujeto en singular y luego en plural."""
    rows = []
    for _ in range(count):
        rest, noun = random.choices(SUBJECTS[0] + SUBJECTS[1], k=4), random.randrange(6)
        for subjects in SUBJECTS:
            rows.append([WORDS.index(w) for w in " de ".join([subjects[noun], *rest]).split()])
    return torch.tensor(rows)


class Agreement(nn.Module):
    def __init__(self, d: int = len(WORDS), D_h: int = 2) -> None:
        super().__init__()
        self.update, self.candidate = nn.Linear(D_h + d, D_h), nn.Linear(d, D_h)
        self.linear = nn.Linear(D_h, 1)  # por encima de 0, plural

    def read(self, tokens: Tensor, h: Tensor) -> Tensor:
        for x in torch.eye(len(WORDS))[tokens].unbind(dim=1):
            z = torch.sigmoid(self.update(torch.cat([h, x], dim=-1)))
            h = blend(h, torch.tanh(self.candidate(x)), z)
        return h


if {"mezcla", "unidad"} <= passed:
    random.seed(0)
    torch.manual_seed(0)  # prueba con otras semillas: no todas aprenden igual
    network, plural, h_0 = Agreement(), torch.arange(200) % 2, torch.zeros(200, 2)
    optimizer = torch.optim.Adam(network.parameters(), lr=0.1)
    for _ in range(200):
        logits = network.linear(network.read(sentence_pairs(100), h_0))[:, 0]
        optimizer.zero_grad()
        nn.functional.binary_cross_entropy_with_logits(logits, plural.float()).backward()
        nn.utils.clip_grad_norm_(network.parameters(), 1.0)
        optimizer.step()
    tokens = sentence_pairs(100)
    unit = number_unit(network.read(tokens, h_0), plural)
    h = network.read(tokens[:, :2], h_0)  # tras el sujeto
    swapped = h.clone()
    swapped[:, unit] = h[torch.arange(200) ^ 1, unit]  # la de su pareja
    for label, state in ("Sin tocar nada", h), (f"Al intercambiar la unidad {unit}", swapped):
        hits = (network.linear(network.read(tokens[:, 2:], state))[:, 0] > 0) == plural
        print(f"{label}: {100 * hits.float().mean():.0f} % de acierto")
else:
    print("Completa los ejercicios 2 y 4 para entrenar.")

# %% [markdown]
# ## 5. La celda
#
# Completa la celda. La compuerta de reset ya está escrita; la de actualización tiene la misma
# forma. El candidato es $\tilde{h}_t = \tanh(W_h\,[r_t \odot h_{t-1}, x_t] + b_h)$.


# %%
class GRUCell(nn.Module):
    def __init__(self, d: int, D_h: int) -> None:
        super().__init__()
        self.hidden_size = D_h
        self.reset = nn.Linear(D_h + d, D_h)
        self.update = nn.Linear(D_h + d, D_h)
        self.candidate = nn.Linear(D_h + d, D_h)

    def forward(self, x: Tensor, h: Tensor) -> Tensor:  # (B, d) y (B, D_h)
        r = torch.sigmoid(self.reset(torch.cat([h, x], dim=-1)))
        z = torch.sigmoid(self.update(torch.cat([h, x], dim=-1)))  # blank: z = ...
        h_tilde = torch.tanh(self.candidate(torch.cat([r * h, x], dim=-1)))  # blank: h_tilde = ...
        return (1 - z) * h + z * h_tilde  # blank: return ...


check("celda", GRUCell)

# %% [markdown]
# ## 6. Contar parámetros
#
# ¿Cuántos parámetros tiene `nn.GRU(d, D_h)`? Responde con una fórmula, sin crear la capa.
# Recuerda que PyTorch guarda dos vectores de sesgo por bloque.


# %%
def gru_parameters(d: int, D_h: int) -> int:
    return 3 * D_h * (d + D_h + 2)  # blank: return ...


check("parámetros", gru_parameters)

# %% [markdown]
# ## 7. Leer una secuencia
#
# Recorre `x`, de forma `(B, T, d)`, de izquierda a derecha. Cada paso es `cell(entrada, estado)`.


# %%
def unroll(cell: nn.Module, x: Tensor) -> Tensor:
    h = torch.zeros(len(x), cell.hidden_size)
    states = []
    for t in range(x.shape[1]):
        h = cell(x[:, t], h)  # blank: h = ...
        states.append(h)
    return torch.stack(states, dim=1)  # (B, T, D_h)


check("secuencia", unroll)

# %% [markdown]
# ## 8. Dos direcciones
#
# Usa tu `unroll` con una segunda celda que lea de derecha a izquierda. En la posición $t$ deben
# quedar los dos estados de la palabra $t$. Pista: `x.flip(1)` invierte el orden del tiempo.


# %%
def unroll_both(forward: nn.Module, backward: nn.Module, x: Tensor) -> Tensor:
    ahead = unroll(forward, x)
    back = unroll(backward, x.flip(1)).flip(1)  # blank: back = ...
    return torch.cat([ahead, back], dim=-1)  # (B, T, 2·D_h)


check("bidireccional", unroll_both)

# %% [markdown]
# ## 9. Un etiquetador de español
#
# La red recibe una oración y da, para cada palabra, una puntuación por etiqueta. Cada palabra
# llega como dos índices: el suyo y el de sus tres últimas letras. Completa el ancho de la capa
# lineal y lo que devuelve `forward`.


# %%
class Tagger(nn.Module):
    def __init__(self, vocabulary: int, tags: int, bidirectional: bool, D_h: int = 48) -> None:
        super().__init__()
        self.embedding = nn.Embedding(vocabulary, 24)
        self.rnn = nn.GRU(2 * 24, D_h, batch_first=True, bidirectional=bidirectional)
        width = 2 * D_h if bidirectional else D_h  # blank: width = ...
        self.linear = nn.Linear(width, tags)

    def forward(self, tokens: Tensor) -> Tensor:  # (B, T, 2)
        output, h_n = self.rnn(self.embedding(tokens).flatten(2))
        return self.linear(output)  # blank: return ...


check("etiquetador", Tagger)

# %% [markdown]
# ## 10. Primer error silencioso: la última salida
#
# Esta función debe resumir cada secuencia con una BiGRU, de modo que las dos direcciones la hayan
# leído entera. Corrige el `return`. Debe dar `(B, 2·D_h)` con cualquier número de capas.


# %%
def summary(bigru: nn.GRU, x: Tensor) -> Tensor:
    output, h_n = bigru(x)
    return torch.cat([h_n[-2], h_n[-1]], dim=-1)  # blank: return output[:, -1]


check("resumen", summary)

# %% [markdown]
# ## 11. Segundo error silencioso: la capa equivocada
#
# Con esta función, las capas superiores de una GRU de una dirección no aprenden. Corrígela.


# %%
def top_state(gru: nn.GRU, x: Tensor) -> Tensor:
    _, h_n = gru(x)
    return h_n[-1]  # blank: return h_n[0]


check("capas", top_state)

# %% [markdown]
# ## 12. Tercer error silencioso: el relleno
#
# Las secuencias de `x` llevan relleno al final, y `lengths` da sus longitudes reales, sin ordenar.
# Haz que la GRU, de una capa, no lea el relleno; `pack_padded_sequence` ya está importada.


# %%
def final_state(gru: nn.GRU, x: Tensor, lengths: Tensor) -> Tensor:
    x = pack_padded_sequence(x, lengths, batch_first=True, enforce_sorted=False)  # blank
    _, h_n = gru(x)
    return h_n.squeeze(0)


check("relleno", final_state)

# %% [markdown]
# ## 13. Un clasificador completo
#
# Escríbelo entero: un `nn.Embedding` con el índice 0 como relleno, una BiGRU con `batch_first` que
# no lea ese relleno, y un `nn.Linear` sobre los dos estados finales concatenados. Devuelve una
# puntuación por clase, de forma `(B, classes)`.


# %%
class Classifier(nn.Module):
    def __init__(self, vocabulary: int, d: int, D_h: int, classes: int) -> None:
        super().__init__()
        self.embedding = nn.Embedding(vocabulary, d, padding_idx=0)  # blank: ...
        self.rnn = nn.GRU(d, D_h, batch_first=True, bidirectional=True)  # blank
        self.linear = nn.Linear(2 * D_h, classes)  # blank

    def forward(self, tokens: Tensor, lengths: Tensor) -> Tensor:  # (B, T) y (B,)
        x = self.embedding(tokens)  # blank
        packed = pack_padded_sequence(x, lengths, batch_first=True, enforce_sorted=False)  # blank
        _, h_n = self.rnn(packed)  # blank
        return self.linear(torch.cat([h_n[-2], h_n[-1]], dim=-1))  # blank: return ...


check("clasificador", Classifier)

# %% [markdown]
# ## 14. El bucle de entrenamiento
#
# Cada lote es `(tokens, lengths, labels)`. Pon el modelo en modo de entrenamiento y, en cada época,
# recorre los lotes en orden: calcula la entropía cruzada, recorta la norma del gradiente a 1 y da
# un paso de Adam con tasa `lr`.


# %%
def fit(model: nn.Module, batches: list, epochs: int, lr: float) -> None:
    optimizer = torch.optim.Adam(model.parameters(), lr=lr)  # blank: ...
    model.train()  # blank
    for _ in range(epochs):  # blank
        for tokens, lengths, labels in batches:  # blank
            loss = nn.functional.cross_entropy(model(tokens, lengths), labels)  # blank
            optimizer.zero_grad()  # blank
            loss.backward()  # blank
            nn.utils.clip_grad_norm_(model.parameters(), 1.0)  # blank
            optimizer.step()  # blank


check("entrenamiento", fit)

# %% [markdown]
# ## 15. La minGRU, sin bucle
#
# En la minGRU, $z_t$ y $\tilde{h}_t$ solo dependen de la entrada, así que cada paso es
# $h \mapsto a h + b$, con $a = 1 - z_t$ y $b = z_t \tilde{h}_t$. Escribe el $a$ y el $b$ que
# equivalen a dar el paso `first` y después el paso `second`. Al unir los pasos de dos en dos, y
# luego de cuatro en cuatro, toda la secuencia se calcula en unas $\log_2 T$ rondas.


# %%
def join_steps(first: tuple[Tensor, Tensor], second: tuple[Tensor, Tensor]) -> tuple:
    (a1, b1), (a2, b2) = first, second
    return a2 * a1, a2 * b1 + b2  # blank: return ..., ...


check("mingru", join_steps)

# %% [markdown]
# ## Para terminar: tu etiquetador, con texto real
#
# Vamos a entrenar el del ejercicio 9 con
# [UD Spanish GSD](https://github.com/UniversalDependencies/UD_Spanish-GSD) (anotaciones de
# Ballesteros, Martínez Alonso, McDonald, Pascual, Silveira, Zeman y Nivre; véase McDonald et al.,
# 2013; licencia [CC BY-SA 4.0](https://creativecommons.org/licenses/by-sa/4.0/deed.es)). Usamos su
# archivo de desarrollo, que es pequeño, y reservamos una de cada diez oraciones para validar.

# %%
from gru_lecture.data.treebank import CHECKSUMS, URL

name = "es_gsd-ud-dev.conllu"
corpora = Path(os.environ.get("GRU_LECTURE_DATA") or "~/.cache/gru-lecture/corpora").expanduser()
file = corpora / "ud-spanish-gsd" / name
if not file.exists():
    print(f"Descargando {URL + name}\nSi no hay conexión, copia ese archivo en {file}")
    file.parent.mkdir(parents=True, exist_ok=True)
    torch.hub.download_url_to_file(URL + name, str(file), hash_prefix=CHECKSUMS[name])

sentences = []  # cada oración es una lista de pares (palabra, etiqueta)
for block in file.read_text(encoding="utf-8").strip().split("\n\n"):
    rows = [line.split("\t") for line in block.split("\n")]
    sentences.append([(row[1], row[3]) for row in rows if row[0].isdigit()])
validation = sentences[::10]
training = [sentence for k, sentence in enumerate(sentences) if k % 10]


def pieces(word: str) -> tuple[str, str]:
    return word.lower(), ("X-" if word[0].isupper() else "x-") + word[-3:].lower()


counts = Counter(piece for s in training for word, _ in s for piece in pieces(word))
known = [piece for piece, count in counts.items() if count > 1]
index = {piece: k for k, piece in enumerate(known, start=1)}  # el 0 es «desconocida»
TAGS = sorted({tag for s in sentences for _, tag in s})


def encode(words: list[str]) -> Tensor:
    return torch.tensor([[index.get(piece, 0) for piece in pieces(word)] for word in words])


def batches(part: list[list[tuple[str, str]]]) -> list[tuple[Tensor, Tensor]]:
    """Cada lote reúne oraciones de igual longitud, así que no hay relleno."""
    found = []
    for T in sorted({len(s) for s in part}):
        same = [s for s in part if len(s) == T]
        tokens = torch.stack([encode([word for word, _ in s]) for s in same])
        tags = torch.tensor([[TAGS.index(tag) for _, tag in s] for s in same])
        found += zip(tokens.split(16), tags.split(16), strict=True)
    return found


# %%
def train(bidirectional: bool, seed: int) -> Tagger:
    torch.manual_seed(seed)
    model, data = Tagger(len(index) + 1, len(TAGS), bidirectional), batches(training)
    optimizer = torch.optim.Adam(model.parameters(), lr=0.01)
    for _ in range(6):
        for k in torch.randperm(len(data)):
            tokens, tags = data[k]
            tokens = tokens * (torch.rand(tokens.shape) > 0.2)  # practica con desconocidas
            loss = nn.functional.cross_entropy(model(tokens).flatten(0, 1), tags.flatten())
            optimizer.zero_grad()
            loss.backward()
            nn.utils.clip_grad_norm_(model.parameters(), 1.0)
            optimizer.step()
    return model


def accuracy(model: Tagger) -> float:
    hits = [(model(tokens).argmax(-1) == tags).flatten() for tokens, tags in batches(validation)]
    return torch.cat(hits).float().mean().item()


if "etiquetador" in passed:
    models = {"GRU": train(False, seed=0), "BiGRU": train(True, seed=0)}
    for label, model in models.items():
        print(f"{label}: {100 * accuracy(model):.1f} % en validación")
        for text in "Una de ellas llegó .", "Una mujer llegó .":  # prueba con las tuyas
            best = model(encode(text.split())[None])[0].argmax(-1)
            print("  ", *(f"{w}/{TAGS[k]}" for w, k in zip(text.split(), best, strict=True)))
else:
    print("Completa el ejercicio 9 para entrenar.")

# %% [markdown]
# ## Para seguir
#
# - ¿Por qué la GRU da siempre la misma etiqueta a la primera palabra de las dos oraciones?
# - Repite el entrenamiento con cinco semillas. ¿La diferencia entre las dos redes es mayor que la
#   que hay entre semillas?
# - La BiGRU tiene más parámetros. Aumenta `D_h` en la GRU hasta igualarlos y compara de nuevo.
