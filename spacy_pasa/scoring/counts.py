"""Precision, recall and F1 from counts."""

from dataclasses import dataclass


@dataclass
class Counts:
    gold: int = 0
    said: int = 0
    right: int = 0

    def add(self, *, gold: int = 0, said: int = 0, right: int = 0) -> None:
        self.gold += gold
        self.said += said
        self.right += right

    @property
    def f(self) -> float:
        return 2 * self.right / max(1, self.gold + self.said)

    def to_dict(self) -> dict[str, float]:
        return {"p": self.right / max(1, self.said), "r": self.right / max(1, self.gold), "f": self.f}
