"""The shape of a JSONL record that `analyze` wrote and a person has edited. See docs/training-data.md."""

from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field


class _Part(BaseModel):
    # A misspelt key would lose a correction without a word.
    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=True)

    note: Any = None


class Place(_Part):
    """Some words of the text. The offsets may be missing or stale."""

    text: str | None = None
    start_char: int | None = None
    end_char: int | None = None


class EditedArgument(Place):
    case: str
    head_char: int | None = None
    exophor: Literal["author", "reader", "person", "thing"] | None = None
    category: Any = None
    core: Any = None
    particle: Any = None
    score: Any = None


class EditedFrame(Place):
    text: str | None = Field(None, alias="predicate")
    kind: Literal["predicate", "event_noun", "none"] | None = "predicate"
    arguments: list[EditedArgument] = []
    empty: list[str] = []
    complete: bool = False
    checked: bool = False
    lemma: Any = None
    voice: Any = None
    negated: Any = None
    modality: Any = None


class EditedMention(Place):
    value: str | None = None
    checked: bool = False


class EditedLink(_Part):
    source: EditedMention | str
    target: EditedMention | str | None = None
    category: Literal["E2D", "E2T", "E2E", "MAT"] | None = None
    relation: str | None
    checked: bool = False
    score: Any = None


class EditedRecord(BaseModel):
    """Other keys, such as `id` and `timeline`, are ignored."""

    text: str
    dct: str | None = None
    frames: list[EditedFrame] = []
    events: list[EditedMention | str] = []
    times: list[EditedMention | str] = []
    tlinks: list[EditedLink] = []
    complete: bool | list[Literal["frames", "mentions"]] = False
    checked: bool = False

    def is_complete(self, part: str) -> bool:
        return self.complete if isinstance(self.complete, bool) else part in self.complete
