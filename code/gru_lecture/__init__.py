"""A lecture on GRUs and bidirectional RNNs.

The modules here are the lesson, and need only torch. Read them in this order: cells, sequence,
classifier, opinions, models, counts, convert. The folders hold what builds the class around them.
"""
