"""A lecture on GRUs and bidirectional RNNs.

The modules here, except cli, are the lesson, and need only torch. Read them in this order:

    cells, sequence             the equations, and the loop that applies them to a sentence
    classifier, opinions        a whole classifier, and a program that trains it
    tagger, tagged_sentences    a whole tagger, and a program that trains it
    text                        the tokenizer of those two programs
    grammar, lab                the laboratory's task, and a race between cells on it
    models, counts, convert     the networks of the experiments, on PyTorch's own layers

The folders hold what builds the class around them.
"""
