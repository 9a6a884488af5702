from enum import IntEnum


class Layer(IntEnum):
    """What is known of an item. Each layer but the last is clustered on scales of its own."""

    COMPLETE = 0
    NO_TIME = 1
    NO_POSITION = 2
    NEITHER = 3

    @classmethod
    def of(cls, has_position: bool, has_time: bool) -> "Layer":
        return cls(2 * (not has_position) + (not has_time))
