"""What staff write down after talking to a student. A note is never evidence for any rule."""

from dataclasses import dataclass
from datetime import date
from enum import Enum

from core.base.messages import Message, UserError


class NoteStatus(Enum):
    OPEN = "open"
    WATCHING = "watching"
    CLOSED = "closed"


STATUS_NAMES = {
    NoteStatus.OPEN: Message("To follow up"),
    NoteStatus.WATCHING: Message("Keeping in touch"),
    NoteStatus.CLOSED: Message("Case closed"),
}


@dataclass(frozen=True)
class Note:
    student: str
    # Days are spelt 2025-09-08, so that they sort as text.
    day: str
    author: str
    text: str
    status: NoteStatus = NoteStatus.OPEN
    next_day: str = ""
    sensitive: bool = True

    def __post_init__(self) -> None:
        if not (self.text.strip() and self.author.strip()):
            raise UserError("Write the note, and say who wrote it.")
        if self.next_day and self.next_day < self.day:
            raise UserError("The next follow-up cannot come before the note’s own date.")

    def is_due(self, today: date) -> bool:
        """Only a student's latest note can be: it takes the place of the earlier ones' plans."""
        return self.status is not NoteStatus.CLOSED and "" < self.next_day <= today.isoformat()
