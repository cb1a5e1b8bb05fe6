"""The texts in a stored value, whatever its type, so that a new field is never overlooked."""

import dataclasses
from collections.abc import Callable, Iterator
from typing import Any, TypeVar

from core.base.messages import Message

Value = TypeVar("Value")


def texts_in(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, Message):
        yield from texts_in(list(value.values.values()))
    elif isinstance(value, dict):
        yield from texts_in(list(value.items()))
    elif isinstance(value, list | tuple | frozenset):
        for item in value:
            yield from texts_in(item)
    elif dataclasses.is_dataclass(value):
        for field in dataclasses.fields(value):
            yield from texts_in(getattr(value, field.name))


def with_texts(value: Value, change: Callable[[str], str]) -> Value:
    """With each text that `texts_in` gives changed."""

    def changed(item: Any) -> Any:
        if isinstance(item, str):
            return change(item)
        if isinstance(item, Message):
            return Message(item.template, **{key: changed(v) for key, v in item.values.items()})
        if isinstance(item, dict):
            return dict(map(changed, item.items()))
        if isinstance(item, list | tuple | frozenset):
            return type(item)(map(changed, item))
        if dataclasses.is_dataclass(item) and not isinstance(item, type):
            names = (field.name for field in dataclasses.fields(item))
            return dataclasses.replace(item, **{n: changed(getattr(item, n)) for n in names})
        return item

    return changed(value)
