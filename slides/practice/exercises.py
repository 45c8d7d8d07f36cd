# %% [markdown]
# # Práctica resuelta: GRU y RNN bidireccionales  # blank: # Práctica: GRU y RNN bidireccionales
#
# Son diecisiete ejercicios, en el orden de la clase.
# Aquí ya están resueltos.  # blank: En cada uno, sustituye los `...` o corrige la línea indicada.
# Inténtalos antes en `practica.ipynb`.  # blank: `check` te dirá si está bien o qué revisar.
#
# Solo necesitas PyTorch; no hace falta GPU. En Colab, elige **Archivo → Subir notebook**. La
# última sección descarga un corpus pequeño.
#
# Ejecuta primero las tres celdas siguientes. La segunda define las comprobaciones, y la tercera,
# el laboratorio de clase.
# Después, ejecuta las demás en orden.  # blank: No leas la segunda: contiene las respuestas.

# %%
import os
import random
import re
from collections import Counter
from pathlib import Path

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pack_padded_sequence, pad_packed_sequence, pad_sequence

# %%
from checks import check, passed

# %%
# @title Laboratorio (ejecuta esta celda; define race)
from gru_lecture.lab import race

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
# En el laboratorio, el número del sujeto viaja en el estado, a veces en una sola unidad. Vas a
# buscarla: `h` tiene el estado final de cada oración, `(B, D_h)`, y `plural` vale 1 o 0 en cada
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
        modifiers = random.choices(SUBJECTS[0] + SUBJECTS[1], k=4)
        noun = random.randrange(6)
        for subjects in SUBJECTS:
            sentence = " de ".join([subjects[noun], *modifiers])
            rows.append([WORDS.index(word) for word in sentence.split()])
    return torch.tensor(rows)


class Agreement(nn.Module):
    def __init__(self, d: int = len(WORDS), D_h: int = 2) -> None:
        super().__init__()
        self.update = nn.Linear(D_h + d, D_h)
        self.candidate = nn.Linear(d, D_h)
        self.linear = nn.Linear(D_h, 1)  # por encima de 0, plural

    def read(self, tokens: Tensor, h: Tensor) -> Tensor:
        for x in torch.eye(len(WORDS))[tokens].unbind(dim=1):
            z = torch.sigmoid(self.update(torch.cat([h, x], dim=-1)))
            h = blend(h, torch.tanh(self.candidate(x)), z)
        return h


if {"mezcla", "unidad"} <= passed:
    random.seed(0)
    torch.manual_seed(0)  # prueba con otras semillas: no todas aprenden igual
    network = Agreement()
    plural = torch.arange(200) % 2
    h_0 = torch.zeros(200, 2)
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
    swapped[0::2, unit] = h[1::2, unit]  # cada singular recibe la de su plural
    swapped[1::2, unit] = h[0::2, unit]  # y al revés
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
# ## 8. Entrena tu GRU, y quítale una pieza
#
# Escribe dos variantes de tu `GRUCell`, de la que heredan las capas. `NoReset` no tiene reset: es
# como si $r_t = 1$. `NoUpdate` no tiene compuerta de actualización: es como si $z_t = 1$.


# %%
class NoReset(GRUCell):
    def forward(self, x: Tensor, h: Tensor) -> Tensor:  # blank body
        z = torch.sigmoid(self.update(torch.cat([h, x], dim=-1)))
        h_tilde = torch.tanh(self.candidate(torch.cat([h, x], dim=-1)))
        return (1 - z) * h + z * h_tilde


class NoUpdate(GRUCell):
    def forward(self, x: Tensor, h: Tensor) -> Tensor:  # blank body
        r = torch.sigmoid(self.reset(torch.cat([h, x], dim=-1)))
        return torch.tanh(self.candidate(torch.cat([r * h, x], dim=-1)))


check("piezas", (NoReset, NoUpdate))

# %% [markdown]
# Ahora las tres celdas compiten en la tarea del laboratorio: decir si el verbo irá en singular o
# en plural, con cuatro complementos tras el sujeto. Al azar se acierta el 50 %. `race` entrena cada
# celda cinco veces, con dos unidades, y tarda cerca de un minuto.
#
# **Antes de ejecutar, predice:** ¿en cuántos de los cinco entrenamientos llegará cada una al 95 %?

# %%
cells = {"Tu GRU": GRUCell, "Sin reset": NoReset, "Sin actualización": NoUpdate}
prediction = [5, 3, 0]  # blank: prediction = [..., ..., ...]  # de 0 a 5, en el orden de cells

if not {"celda", "piezas"} <= passed:
    print("Completa los ejercicios 5 y 8 para entrenar.")
elif ... in prediction:
    print("Escribe primero tu predicción.")
else:
    scores = race(cells, seeds=5)
    for label, predicted in zip(cells, prediction, strict=True):
        learnt = sum(score >= 0.95 for score in scores[label])
        print(f"{label}: aprende en {learnt} de {len(scores[label])}; predijiste {predicted}")

# %% [markdown]
# <details><summary>Cuando tengas el resultado, ábrelo: ¿qué ha pasado?</summary>
#
# Sin la compuerta de actualización, cada palabra reescribe todo el estado. La celda pierde la vía
# directa del gradiente y, con este entrenamiento, se queda cerca del azar. Sin el reset todavía
# puede copiar el estado, y aprende, aunque no con todas las semillas: el reset ayuda, pero no es
# imprescindible.
#
# Prueba otras condiciones, como `race(cells, distance=1)` o `race(cells, hidden=8)`, o inventa una
# celda y añádela a `cells`.
#
# </details>

# %% [markdown]
# ## 9. Dos direcciones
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
# ## 15. Un etiquetador de español
#
# La red recibe un lote de oraciones con relleno, y da a cada palabra una puntuación por etiqueta.
# Cada palabra llega como dos índices: el suyo y el de sus tres últimas letras. Completa el ancho de
# la capa lineal y el resto de `forward`:
#
# 1. Empaqueta `x` y pásalo por la GRU.
# 2. Su salida también está empaquetada. Desempaquétala con `pad_packed_sequence`, que ya está
#    importada; con `total_length` recupera las `T` posiciones del lote.
# 3. Aplica la capa lineal, y devuelve un tensor de forma `(B, T, tags)`.


# %%
class Tagger(nn.Module):
    def __init__(self, vocabulary: int, tags: int, bidirectional: bool, D_h: int = 48) -> None:
        super().__init__()
        self.embedding = nn.Embedding(vocabulary, 24, padding_idx=0)
        self.rnn = nn.GRU(2 * 24, D_h, batch_first=True, bidirectional=bidirectional)
        width = 2 * D_h if bidirectional else D_h  # blank: width = ...
        self.linear = nn.Linear(width, tags)

    def forward(self, tokens: Tensor, lengths: Tensor) -> Tensor:  # (B, T, 2) y (B,)
        x = self.embedding(tokens).flatten(2)  # (B, T, 2·24)
        packed = pack_padded_sequence(x, lengths, batch_first=True, enforce_sorted=False)  # blank
        output, _ = self.rnn(packed)  # blank
        h, _ = pad_packed_sequence(output, batch_first=True, total_length=x.shape[1])  # blank
        return self.linear(h)  # blank: return ...


check("etiquetador", Tagger)

# %% [markdown]
# ## 16. Una pérdida que ignora el relleno
#
# `logits` tiene forma `(B, T, tags)`. `tags`, de forma `(B, T)`, tiene la etiqueta correcta de cada
# palabra, y el valor `no_tag` en el relleno. Devuelve la entropía cruzada media de las palabras.
# Pista: `cross_entropy` espera una fila por palabra, y tiene un argumento `ignore_index`.


# %%
def tagging_loss(logits: Tensor, tags: Tensor, no_tag: int) -> Tensor:  # blank body
    return nn.functional.cross_entropy(logits.flatten(0, 1), tags.flatten(), ignore_index=no_tag)


check("pérdida", tagging_loss)

# %% [markdown]
# ## 17. La minGRU, sin bucle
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
# Vamos a entrenar el del ejercicio 15, con tu pérdida y con
# [UD Spanish GSD](https://github.com/UniversalDependencies/UD_Spanish-GSD) (anotaciones de
# Ballesteros, Martínez Alonso, McDonald, Pascual, Silveira, Zeman y Nivre; véase McDonald et al.,
# 2013; licencia [CC BY-SA 4.0](https://creativecommons.org/licenses/by-sa/4.0/deed.es)). Usamos el
# archivo que sus autores apartan para ajustar modelos, porque es pequeño, y reservamos una de cada
# diez oraciones para validar.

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


def split_word(word: str) -> tuple[str, str]:
    """La palabra en minúsculas, y su final con una marca de si empezaba por mayúscula."""
    mark = "X-" if word[0].isupper() else "x-"
    return word.lower(), mark + word[-3:].lower()


UNKNOWN = 1  # el índice 0 es el relleno
NO_TAG = -100  # la etiqueta del relleno
TAGS = sorted({tag for sentence in sentences for _, tag in sentence})

counts = Counter()
for sentence in training:
    for word, _ in sentence:
        counts.update(split_word(word))
known = [piece for piece, count in counts.items() if count > 1]
index = {piece: k for k, piece in enumerate(known, start=2)}


def encode(words: list[str]) -> Tensor:  # (T, 2)
    return torch.tensor([[index.get(piece, UNKNOWN) for piece in split_word(w)] for w in words])


def to_batch(group: list[list[tuple[str, str]]]) -> tuple[Tensor, Tensor, Tensor]:
    token_rows = [encode([word for word, _ in sentence]) for sentence in group]
    tag_rows = [torch.tensor([TAGS.index(tag) for _, tag in sentence]) for sentence in group]
    tokens = pad_sequence(token_rows, batch_first=True)  # (B, T, 2)
    lengths = torch.tensor([len(sentence) for sentence in group])  # (B,)
    tags = pad_sequence(tag_rows, batch_first=True, padding_value=NO_TAG)  # (B, T)
    return tokens, lengths, tags


def to_batches(part: list[list[tuple[str, str]]]) -> list[tuple[Tensor, Tensor, Tensor]]:
    """Junta oraciones de longitud parecida: con menos relleno, el entrenamiento es más rápido."""
    by_length = sorted(part, key=len)
    return [to_batch(by_length[k : k + 16]) for k in range(0, len(by_length), 16)]


# %%
def train(bidirectional: bool, seed: int) -> Tagger:
    torch.manual_seed(seed)
    model = Tagger(len(index) + 2, len(TAGS), bidirectional)
    batches = to_batches(training)
    optimizer = torch.optim.Adam(model.parameters(), lr=0.01)
    for _ in range(6):
        for k in torch.randperm(len(batches)):
            tokens, lengths, tags = batches[k]
            # Oculta algunas palabras, para que la red practique con las desconocidas.
            tokens = tokens.masked_fill(torch.rand(tokens.shape) < 0.2, UNKNOWN)
            loss = tagging_loss(model(tokens, lengths), tags, NO_TAG)
            optimizer.zero_grad()
            loss.backward()
            nn.utils.clip_grad_norm_(model.parameters(), 1.0)
            optimizer.step()
    return model


def accuracy(model: Tagger) -> float:
    hits = []
    for tokens, lengths, tags in to_batches(validation):
        predicted = model(tokens, lengths).argmax(dim=-1)  # (B, T)
        is_word = tags != NO_TAG  # el relleno tampoco cuenta aquí
        hits.append(predicted[is_word] == tags[is_word])
    return torch.cat(hits).float().mean().item()


def tag_text(model: Tagger, text: str) -> str:
    words = re.findall(r"\w+|[^\w\s]", text)  # separa la puntuación
    if not words:
        return ""
    best = model(encode(words)[None], torch.tensor([len(words)]))[0].argmax(dim=-1)
    return " ".join(f"{word}/{TAGS[k]}" for word, k in zip(words, best, strict=True))


if {"etiquetador", "pérdida"} <= passed:
    models = {"GRU": train(False, seed=0), "BiGRU": train(True, seed=0)}
    for label, model in models.items():
        print(f"{label}: {100 * accuracy(model):.1f} % en validación")
        for text in "Una de ellas llegó.", "Una mujer llegó.", "La vi ayer.":  # prueba las tuyas
            print("  ", tag_text(model, text))
else:
    print("Completa los ejercicios 15 y 16 para entrenar.")

# %% [markdown]
# ### ¿Por qué falla con «La vi ayer»?
#
# En esa oración «La» es un pronombre, PRON. Es probable que tu BiGRU diga DET, aunque la de la
# clase acierta. Mira con qué ejemplos ha aprendido la tuya:

# %%
first_words = [sentence[0] for sentence in training]
tags_of_la = Counter(tag for word, tag in first_words if word == "La")
print(f"«La» al principio de una oración: {dict(tags_of_la)}")
print("¿Está «vi» en el vocabulario?", "sí" if "vi" in index else "no")

# %% [markdown]
# La segunda dirección le deja ver la palabra siguiente, pero no le enseña qué hacer con ella: aquí
# un «La» inicial es casi siempre un artículo, y «vi» es una palabra desconocida. El etiquetador de
# la clase aprendió, además, de habla transcrita y de oraciones cotidianas generadas con una
# gramática, algunas con pronombres como este. A tu red le faltan ejemplos, no direcciones.
#
# ## Para seguir
#
# - ¿Por qué la GRU da siempre la misma etiqueta a «Una» en las dos oraciones que empiezan así?
# - Repite el entrenamiento con cinco semillas. ¿La diferencia entre las dos redes es mayor que la
#   que hay entre semillas?
# - La BiGRU tiene más parámetros. Aumenta `D_h` en la GRU hasta igualarlos y compara de nuevo.
