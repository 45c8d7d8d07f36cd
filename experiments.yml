# Seeds, sizes and corpora of every experiment. A render retrains the runs that a change here
# makes stale. docs/experiments.md explains each key and its limits.
version: 1

# The original lecture's protocol, flaws included.
original:
  seeds: 5
  first_seed: 42
  variants: [RNN, GRU, LSTM, BiLSTM]
  corpus:
    newsgroups: [sci.space, talk.politics.misc]
    vocabulary: 5000
    length: 100
    validation: 0.2
  network:
    embedding: 64
    hidden: 64
    dropout: 0.3
  training:
    learning_rate: 0.001
    batch: 32
    epochs: 20
    clip: 1.0

# The same question, asked properly. Name any two or more newsgroups, or your own CSV file.
fair:
  seeds: 5
  variants: [RNN, GRU, LSTM, BiRNN, BiGRU, BiLSTM]
  corpus:
    newsgroups: [sci.space, talk.politics.misc]
    # file: datos/opiniones.csv
    # text: texto
    # label: etiqueta
    vocabulary: 5000
    length: 200
    validation: 0.2
  network:
    embedding: 64
    hidden: 64
    dropout: 0.3
  training:
    learning_rate: [0.001, 0.005]  # each run keeps the better one on validation
    batch: 32
    epochs: 20
    patience: 4
    clip: 1.0

# Recall the first token after so many distractors.
memory:
  seeds: 5
  cells: [RNN, GRU]  # the LSTM may be added, but needs more epochs than these
  distances: [10, 20, 40, 80, 160, 320]
  solved: 0.95
  forget_bias: 1  # an LSTM is also tried with this bias in its forget gate
  task:
    symbols: 8
    hidden: 32
  training:
    learning_rate: [0.01, 0.03]
    batch: 32
    epochs: 20  # of 20 fresh batches each
    clip: 1.0

# Spanish parts of speech. The first seed's GRU and BiGRU run inside the slides.
tagging:
  seeds: 5
  validation: 0.1
  # corpus: {train: datos/train.conllu, test: datos/test.conllu}
  everyday:  # more to train on: transcribed speech, and sentences from a small grammar
    coser: true
    generated: 3000
  network:
    word_embedding: 24
    feature_embedding: 16
    hidden: 64
    dropout: 0.45
    word_dropout: 0.25
    min_count: 2
  training:
    learning_rate: 0.01
    average: 0.99
    batch: 32
    epochs: 15
    clip: 1.0
  compared_rates: [0.002, 0.005, 0.01]  # each compared tagger keeps its best on validation

# Time of one forward and backward pass.
speed:
  seeds: 5
  variants: [RNN, GRU, LSTM, BiRNN, BiGRU, BiLSTM]
  workload:
    device: cpu  # or cuda, mps
    threads: 1
    batch: 32
    length: 100
    embedding: 100
    hidden: 128
    repeats: 10

# Subject–verb agreement. The laboratory on the slides trains with these settings too.
agreement:
  seeds: 20
  distances: [1, 4, 8]  # modifiers between the subject and the verb
  opening: 4
  solved: 0.95
  rule:
    opening_share: 0.5  # of sentences with a phrase before the subject
    rnn_rate: 0.03  # the simple RNN's learning rate
  lesson:
    hidden: 2
    learning_rate: 0.1
    clip: 1.0
    batch: 16
    steps: 600
    test_sentences: 200

# Predict the next word, in one direction and in two.
language:
  seeds: 3
  vocabulary: 1000
  validation: 0.1
  network:
    embedding: 64
    hidden: 64
    dropout: 0.2
  training:
    learning_rate: 0.01
    decay: 0.95
    batch: 32
    epochs: 30
    patience: 4
    clip: 1.0
