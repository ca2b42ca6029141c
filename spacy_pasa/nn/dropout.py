"""Dropout that follows the config's `[training] dropout`."""

from torch import nn


class Dropout(nn.Dropout):
    """`models.base` sets its rate before each step. A plain `nn.Dropout`, as inside BERT, keeps its own."""
