"""What the sender remembers of a card: the stored `Post.delivery`."""

from pydantic import BaseModel

from bot.store.outbox import Post


class Shown(BaseModel):
    ts: str
    digest: str


class Attempt(BaseModel):
    """Written down before a post. If it is still there later, nobody knows whether the post arrived."""

    mark: str
    at: float
    digest: str


class Picture(BaseModel):
    """An image that Slack has, to show inside the card's message."""

    name: str
    file: str
    refusals: int = 0


class Record(BaseModel):
    messages: list[Shown] = []
    attempt: Attempt | None = None
    images: list[str] = []  # those that need no further job
    picture: Picture | None = None
    upload: str | None = None  # a file that an earlier release had sent, and may not have shared yet
    refusals: int = 0
    refused_version: int = 0

    @classmethod
    def of(cls, post: Post) -> "Record":
        return cls.model_validate(post.delivery or {})

    def refusals_of(self, post: Post) -> int:
        return self.refusals if self.refused_version == post.version else 0

    def picture_of(self, post: Post) -> Picture | None:
        return self.picture if self.picture and self.picture.name == post.card.image else None
