"""The error for a request that the server will not carry out."""


class Refused(Exception):
    """Its words go to the player, so they never quote the request."""

    def __init__(self, status: int, words: str) -> None:
        super().__init__(words)
        self.status, self.words = status, words
