# %% [markdown]
# # Tarea: GRU y RNN bidireccionales
#
# Son seis ejercicios, un experimento y dos preguntas, en el orden de la clase. Reserva **unas dos
# horas**: una hora y cuarto para los ejercicios, y el resto para el experimento y las preguntas.
# Solo necesitas PyTorch; no hace falta GPU. En Colab, elige **Archivo → Subir notebook**.
#
# 1. Ejecuta las primeras celdas, y escribe tu nombre y tu identificador.
# 2. En cada ejercicio, sustituye los `...` por tu código y ejecuta la celda. Su última línea prueba
#    tu código con datos que dependen de tu identificador y guarda los resultados en la salida. No
#    te dice si son correctos: para orientarte, ejecuta el ejemplo que viene debajo.
# 3. Entrega este archivo `.ipynb` **con sus salidas**, porque son lo que se corrige.
#
# Los ejercicios son independientes: si uno no te sale, pasa al siguiente. Como en clase, `B` es el
# tamaño del lote; `T`, la longitud; `d`, el tamaño de la entrada, y `D_h`, el del estado oculto.

# %%
import os
import re
from pathlib import Path

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pack_padded_sequence

from gru_lecture.homework.recorder import record, reply

# %% [markdown]
# ## 1. ¿De qué palabras está hecho el estado final?
#
# El estado es un solo número. Empieza en $h_0 = 0$, y en cada palabra se mezcla con el candidato:
# $h_t = (1 - z_t)\,h_{t-1} + z_t\,\tilde{h}_t$. Después de dos palabras vale
#
# $$h_2 = \underbrace{(1 - z_2)\,z_1}_{w_1}\,\tilde{h}_1 + \underbrace{z_2}_{w_2}\,\tilde{h}_2$$
#
# Es decir, el estado final es una suma de los candidatos, cada uno con su peso $w_t$. Recibes la
# lista de los $z_t$ de una oración, de cualquier longitud. Devuelve la lista de los pesos.
#
# Pista: recorre la oración. ¿Qué les pasa a los pesos que ya tenías cuando llega otra palabra?


# %%
def word_weights(gates: list[float]) -> list[float]:  # blank body
    weights = []
    for z in gates:
        weights = [(1 - z) * w for w in weights] + [z]
    return weights


record(1, word_weights)

# %%
print(word_weights([1.0, 0.5, 0.5]))  # debe dar [0.25, 0.25, 0.5]
print(word_weights([0.5, 1.0, 0.0]))  # debe dar [0.0, 1.0, 0.0]

# %%
# A cell like this one ends each exercise. Students get its trial, and none of its mistakes.
WEIGHT = 1.5
MISTAKES = {  # what the student is told: a piece of the solution, and what the mistake puts there
    "Cada palabra nueva reduce los pesos de las anteriores.": ("(1 - z) * w", "w"),
    "Cada paso conserva 1 − z de lo anterior, no z.": ("(1 - z) * w", "z * w"),
    "Una palabra no se borra a sí misma: solo la borran las siguientes.": (
        "in weights] + [z]",
        "in weights + [z]]",
    ),
    "Los pesos están al revés: el primero es el de la primera palabra.": (
        "return weights",
        "return weights[::-1]",
    ),
}


def trial_1(word_weights, draw):
    gates = [draw.integer(10, 90) / 100 for _ in range(draw.integer(4, 7))]
    return {"la lista de pesos": word_weights(gates)}


# %% [markdown]
# ## 2. ¿Cuánto se puede abrir la compuerta?
#
# Una unidad guarda que el sujeto es plural, y el verbo llega `steps` palabras después. Si en cada
# una de ellas la compuerta de actualización vale lo mismo, $z$, cada paso conserva una fracción
# $1 - z$ de lo que había. Devuelve el valor de $z$ con el que, al llegar al verbo, queda
# exactamente la fracción `kept` de lo guardado.


# %%
def largest_z(kept: float, steps: int) -> float:  # blank body
    return 1 - kept ** (1 / steps)


record(2, largest_z)

# %%
print(largest_z(0.25, 2))  # debe dar 0.5
print(largest_z(1.0, 40))  # debe dar 0.0

# %%
WEIGHT = 1
MISTAKES = {
    "Eso es lo que conserva cada paso, 1 − z. Se pide z.": ("1 - kept", "kept"),
    "Las pérdidas no se suman: cada paso multiplica lo que queda por 1 − z.": (
        "1 - kept ** (1 / steps)",
        "(1 - kept) / steps",
    ),
    "Para despejar z hace falta una raíz, no una potencia.": ("(1 / steps)", "steps"),
}


def trial_2(largest_z, draw):
    return {"el valor de z": largest_z(draw.integer(10, 45) / 100, draw.integer(3, 30))}


# %% [markdown]
# ## 3. Una celda con una sola compuerta
#
# La GRU simplifica la LSTM. Vamos a simplificarla un poco más: quita la compuerta de reset y deja
# que la de actualización, $z_t$, haga también su trabajo dentro del candidato. Todo lo demás queda
# como en las ecuaciones de clase, donde $z_t = 1$ escribe el candidato.
#
# Escribe un paso de esa celda y devuelve el estado nuevo, de forma `(B, D_h)`. `x` tiene forma
# `(B, d)`, y `h`, `(B, D_h)`. `gate` y `candidate` son dos capas `nn.Linear` ya creadas, con los
# pesos de $z_t$ y de $\tilde{h}_t$. Cada una recibe el estado y la entrada concatenados con
# `torch.cat`, en ese orden.


# %%
def one_gate(x: Tensor, h: Tensor, gate: nn.Linear, candidate: nn.Linear) -> Tensor:  # blank body
    z = gate(torch.cat([h, x], dim=1)).sigmoid()
    proposal = candidate(torch.cat([z * h, x], dim=1)).tanh()
    return h + z * (proposal - h)


record(3, one_gate)

# %%
gate, candidate = nn.Linear(2, 1, bias=False), nn.Linear(2, 1, bias=False)
gate.weight.data, candidate.weight.data = torch.tensor([[2.0, 0.0]]), torch.tensor([[1.0, -1.0]])
x, h = torch.tensor([[1.0]]), torch.tensor([[0.5]])
print(one_gate(x, h, gate, candidate))  # debe dar [[-0.2757]]

# %%
WEIGHT = 1.5
MISTAKES = {
    "El candidato debe ver z * h, no h.": ("[z * h, x]", "[h, x]"),
    "El candidato ve z * h, no (1 − z) * h.": ("[z * h, x]", "[(1 - z) * h, x]"),
    "La mezcla está al revés: z multiplica al candidato.": ("h + z * (", "h + (1 - z) * ("),
    "Al candidato le falta la tanh.": (".tanh()", ""),
    "El candidato usa tanh, no la sigmoide.": (".tanh()", ".sigmoid()"),
    "A la compuerta le falta la sigmoide.": (".sigmoid()", ""),
}


def trial_3(one_gate, draw):
    d, D_h = draw.integer(2, 3), draw.integer(4, 6)
    layers = [draw.weights(nn.Linear(D_h + d, D_h)) for _ in range(2)]
    return {"el estado nuevo": one_gate(draw.tensor(2, d), draw.tensor(2, D_h), *layers)}


# %% [markdown]
# ## 4. Un presupuesto de parámetros
#
# Para comparar dos redes en igualdad de condiciones conviene darles los mismos parámetros. Devuelve
# el mayor `D_h` con el que `nn.GRU(d, D_h, bidirectional=bidirectional)` tiene como máximo `budget`
# parámetros. Puedes suponer que el presupuesto alcanza para `D_h = 1`.
#
# Pista: no hace falta despejar nada. Prueba tamaños en un bucle, y recuerda que PyTorch guarda dos
# sesgos por cada bloque de pesos.


# %%
def widest(d: int, budget: int, bidirectional: bool) -> int:  # blank body
    blocks, size = 6 if bidirectional else 3, 1
    while blocks * size * (d + size + 2) <= budget:
        size += 1
    return size - 1


record(4, widest)

# %%
print(widest(100, 88_320, False))  # debe dar 128
print(widest(100, 88_319, False))  # debe dar 127
print(widest(100, 88_320, True))  # debe dar 80

# %%
WEIGHT = 1
MISTAKES = {
    "Has contado un sesgo por bloque; PyTorch guarda dos.": ("size + 2", "size + 1"),
    "Además de las dos compuertas, el candidato es un bloque.": (
        "6 if bidirectional else 3",
        "4 if bidirectional else 2",
    ),
    "Cada dirección tiene sus propios pesos: con dos, hay el doble.": ("6 if", "3 if"),
    "Gastar exactamente el presupuesto está permitido.": ("<= budget", "< budget"),
    "Ese es el primer tamaño que se pasa; se pide el último que cabe.": ("size - 1", "size"),
}


def trial_4(widest, draw):
    d, least = draw.integer(2, 6), 3 * draw.integer(40, 100)
    budgets = range(least, least + 150, 3)
    return {
        "el tamaño con una dirección": [widest(d, budget, False) for budget in budgets],
        "el tamaño con dos direcciones": [widest(d, budget, True) for budget in budgets],
    }


# %% [markdown]
# ## 5. Un vector para cada nombre propio
#
# En «Viajó a **Santa Cruz de la Sierra** en marzo» queremos un solo vector para el nombre de la
# ciudad. `output`, de forma `(T, 2·D_h)`, es la salida de una BiGRU para una sola oración. El
# nombre va de la posición `first` a la posición `last`, ambas incluidas y contadas desde 0.
#
# Toma, de cada dirección, el estado que tiene justo al terminar de leer el nombre entero. Devuelve
# los dos concatenados, primero el de la dirección hacia delante, con forma `(2·D_h,)`.


# %%
def name_vector(output: Tensor, first: int, last: int) -> Tensor:  # blank body
    rightward, leftward = output.chunk(2, dim=1)
    return torch.cat([rightward[last], leftward[first]])


record(5, name_vector)

# %%
output = torch.tensor(  # T = 5 y D_h = 2
    [[10, 11, 60, 61], [20, 21, 70, 71], [30, 31, 80, 81], [40, 41, 90, 91], [50, 51, 98, 99]]
)
print(name_vector(output, 1, 3))  # debe dar [40, 41, 70, 71]
print(name_vector(output, 2, 2))  # debe dar [30, 31, 80, 81]

# %%
WEIGHT = 1
MISTAKES = {
    "En la última palabra del nombre, la dirección hacia atrás solo ha leído esa palabra.": (
        "leftward[first]",
        "leftward[last]",
    ),
    "Está al revés: hacia delante se termina en last, y hacia atrás, en first.": (
        "last], leftward[first",
        "first], leftward[last",
    ),
    "La primera mitad de output es la dirección hacia delante, y la segunda, hacia atrás.": (
        "rightward, leftward =",
        "leftward, rightward =",
    ),
    "La posición last forma parte del nombre: no le restes 1.": ("[last]", "[last - 1]"),
    "El nombre termina en last, no al final de la oración.": ("[last]", "[-1]"),
    "El nombre empieza en first, no al principio de la oración.": ("[first]", "[0]"),
}


def trial_5(name_vector, draw):
    output, first = draw.tensor(9, 2 * draw.integer(2, 4)), draw.integer(0, 4)
    return {"el vector": name_vector(output, first, first + draw.integer(1, 4))}


# %% [markdown]
# ## 6. ¿Dicen lo mismo estas dos oraciones?
#
# Este modelo clasifica pares de oraciones: resume cada una en un vector y compara los dos
# resúmenes. Se parece al clasificador de clase, y le faltan dos cosas.
#
# 1. En `__init__`, crea una `nn.GRU` bidireccional, de una capa y de tamaño `D_h`.
# 2. Escribe `summary`. `tokens`, de forma `(B, T)`, es un lote de índices con relleno al final, y
#    `lengths` da sus longitudes reales, sin ordenar. La GRU no debe leer el relleno: usa
#    `pack_padded_sequence`. Devuelve la **suma** de los estados finales de las dos direcciones, con
#    forma `(B, D_h)`.


# %%
class PairClassifier(nn.Module):
    def __init__(self, vocabulary: int, d: int, D_h: int, classes: int) -> None:
        super().__init__()
        self.embedding = nn.Embedding(vocabulary, d, padding_idx=0)
        self.gru = nn.GRU(d, D_h, bidirectional=True, batch_first=True)  # blank: self.gru = ...
        self.decide = nn.Linear(2 * D_h, classes)

    def summary(self, tokens: Tensor, lengths: Tensor) -> Tensor:  # blank body
        words = self.embedding(tokens)
        real = pack_padded_sequence(words, lengths, batch_first=True, enforce_sorted=False)
        _, h_n = self.gru(real)
        return h_n[-2] + h_n[-1]

    def forward(self, a: Tensor, lengths_a: Tensor, b: Tensor, lengths_b: Tensor) -> Tensor:
        u, v = self.summary(a, lengths_a), self.summary(b, lengths_b)
        return self.decide(torch.cat([u * v, (u - v).abs()], dim=1))


record(6, PairClassifier)

# %%
model = PairClassifier(9, 4, 2, 2)
for weights in model.parameters():  # pesos fijos, para que el resultado sea siempre el mismo
    weights.data = torch.linspace(-1, 1, weights.numel()).view(weights.shape)
summaries = model.summary(torch.tensor([[1, 2, 0], [3, 7, 5]]), torch.tensor([2, 3]))
print(sum(p.numel() for p in model.parameters()))  # debe dar 142
print(summaries)  # debe dar [[-0.4150, -0.7012], [1.2612, 1.1363]]

# %%
WEIGHT = 2
MISTAKES = {
    "La GRU lee el relleno: empaqueta con las longitudes.": ("gru(real)", "gru(words)"),
    "Falta la dirección hacia delante, h_n[-2].": ("h_n[-2] + ", ""),
    "Falta la dirección hacia atrás, h_n[-1].": (" + h_n[-1]", ""),
    "Has sumado dos veces la dirección hacia atrás.": ("h_n[-2]", "h_n[-1]"),
    "Se pide la suma de los dos estados finales, no su promedio.": (
        "h_n[-2] + h_n[-1]",
        "h_n.mean(0)",
    ),
}


def trial_6(PairClassifier, draw):
    model = draw.weights(PairClassifier(9, draw.integer(2, 3), draw.integer(4, 5), 2))
    lengths = [2, 5, draw.integer(1, 4)]
    rows = [[draw.integer(1, 8) * (t < n) for t in range(5)] for n in lengths]
    return {"el resumen": model.summary(torch.tensor(rows), torch.tensor(lengths))}


# %% [markdown]
# ## Experimento: ¿dóndevanlosespacios?
#
# Vas a entrenar redes que leen un texto sin espacios, letra a letra, y deciden en cada letra si ahí
# termina una palabra. No dependen de tus ejercicios. Con sus resultados responderás las dos
# preguntas del final.
#
# El texto es el archivo de desarrollo de
# [UD Spanish GSD](https://github.com/UniversalDependencies/UD_Spanish-GSD) (anotaciones de
# Ballesteros, Martínez Alonso, McDonald, Pascual, Silveira, Zeman y Nivre; licencia
# [CC BY-SA 4.0](https://creativecommons.org/licenses/by-sa/4.0/deed.es)). Reservamos la última
# décima parte para validar. Ejecuta las dos celdas siguientes. Ya están completas; basta con que
# te fijes en qué hace `Spacer.forward` con `live=True`.

# %%
from gru_lecture.data.treebank import CHECKSUMS, URL

corpus = "es_gsd-ud-dev.conllu"
corpora = Path(os.environ.get("GRU_LECTURE_DATA") or "~/.cache/gru-lecture/corpora").expanduser()
file = corpora / "ud-spanish-gsd" / corpus
if not file.exists():
    print(f"Descargando {URL + corpus}\nSi no hay conexión, copia ese archivo en {file}")
    file.parent.mkdir(parents=True, exist_ok=True)
    torch.hub.download_url_to_file(URL + corpus, str(file), hash_prefix=CHECKSUMS[corpus])

LETTERS = "abcdefghijklmnñopqrstuvwxyzáéíóúü"


def without_spaces(text: str) -> tuple[Tensor, Tensor]:
    """El índice de cada letra, y un 1 en las que terminan una palabra."""
    letters, ends = [], []
    for word in re.findall(f"[{LETTERS}]+", text.lower()):
        letters += [LETTERS.index(letter) for letter in word]
        ends += [0] * (len(word) - 1) + [1]
    return torch.tensor(letters), torch.tensor(ends)


lines = file.read_text(encoding="utf-8").splitlines()
texts = [line.removeprefix("# text = ") for line in lines if line.startswith("# text = ")]
letters, ends = without_spaces(" ".join(texts))
letters = letters.unfold(0, 50, 50)  # trozos de 50 letras: no hay relleno
ends = ends.unfold(0, 50, 50)
cut = 9 * len(letters) // 10
print(f"{cut} trozos para entrenar y {len(letters) - cut} para validar")


# %%
class Spacer(nn.Module):
    def __init__(self, D_h: int, bidirectional: bool) -> None:
        super().__init__()
        self.embedding = nn.Embedding(len(LETTERS), 16)
        self.gru = nn.GRU(16, D_h, batch_first=True, bidirectional=bidirectional)
        width = 2 * D_h if bidirectional else D_h
        self.linear = nn.Linear(width, 2)

    def forward(self, letters: Tensor, live: bool = False) -> Tensor:  # (B, T) → (B, T, 2)
        if live:  # en directo: decide en cada letra sin haber recibido las siguientes
            steps = [self(letters[:, : t + 1])[:, -1] for t in range(letters.shape[1])]
            return torch.stack(steps, dim=1)
        return self.linear(self.gru(self.embedding(letters))[0])


def train(D_h: int, bidirectional: bool, epochs: int = 10) -> Spacer:
    model = Spacer(D_h, bidirectional)
    optimizer = torch.optim.Adam(model.parameters(), lr=0.01)
    for _ in range(epochs):
        for batch in torch.randperm(cut).split(32):
            loss = nn.functional.cross_entropy(model(letters[batch]).mT, ends[batch])
            optimizer.zero_grad()
            loss.backward()
            nn.utils.clip_grad_norm_(model.parameters(), 1.0)
            optimizer.step()
    return model


@torch.no_grad()
def error_percent(model: Spacer, live: bool) -> float:
    wrong = model(letters[cut:], live).argmax(-1) != ends[cut:]
    return 100 * wrong.float().mean().item()


def describe(model: Spacer) -> str:
    size = sum(p.numel() for p in model.gru.parameters())
    full = error_percent(model, live=False)
    live = error_percent(model, live=True)
    return (
        f"{size} parámetros; falla el {full:.1f} % con todo el texto y el {live:.1f} % en directo"
    )


def add_spaces(model: Spacer, text: str) -> str:
    row, _ = without_spaces(text)
    found = model(row[None])[0].argmax(-1)
    spaced = ""
    for k, ends_word in zip(row, found, strict=True):
        spaced += LETTERS[k]
        if ends_word:
            spaced += " "
    return spaced


# %% [markdown]
# Entrena tres redes con `train`: una GRU y una BiGRU con `D_h = 48`, y una GRU más ancha, con
# casi tantos parámetros recurrentes como esa BiGRU. Para elegir su tamaño, usa tu función del
# ejercicio 4 (la entrada mide `d = 16`) o ve probando. En total, tardan uno o dos minutos.

# %%
models = {
    "GRU": train(48, False),  # blank: "GRU": ...,
    "BiGRU": train(48, True),  # blank: "BiGRU": ...,
    "GRU ancha": train(71, False),  # blank: "GRU ancha": ...,
}

models = {label: model for label, model in models.items() if model is not ...}
report = "\n".join(f"{label}: {describe(model)}" for label, model in models.items())
print(f"Sin poner espacios se falla el {100 * ends[cut:].float().mean():.1f} % de las letras")
print(report)
reply("experimento", report)

# %%
sentences = ["las llaves de la puerta", "las ciudades del norte están muy lejos del mar"]
for sentence in sentences:  # añade las tuyas a la lista
    for label, model in models.items():
        print(f"{label:>10}: {add_spaces(model, sentence)}")

# %% [markdown]
# ## Pregunta A
#
# Copia una frase que la GRU separe peor que la BiGRU. ¿Qué le faltaba saber a la GRU en la letra
# donde falla? Según tus cifras, ¿se arregla con más parámetros? Responde en unas cinco líneas: la
# explicación vale la mitad, y la comparación de las cifras, la otra mitad.

# %%
reply("A", """...""")

# %%
WEIGHT = 1  # after a question, what it is worth

# %% [markdown]
# ## Pregunta B
#
# Un teclado debe poner cada espacio en cuanto se escribe la última letra de la palabra. ¿Cuál de
# tus redes usarías, según los errores «en directo»? ¿Por qué una empeora tanto y las otras no
# cambian? Responde en unas cinco líneas: cada una de las dos preguntas vale la mitad.

# %%
reply("B", """...""")

# %%
WEIGHT = 1
