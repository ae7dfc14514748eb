"""Wrappers for the functions that rules call most."""

from collections.abc import Callable
from functools import cache, update_wrapper
from inspect import CO_VARARGS, CO_VARKEYWORDS
from types import CodeType
from typing import Any


def wrapped(function: Callable[..., Any], body: str, **names: Any) -> Any:
    """A function of a view, with the same parameters as this one and another body, in which `{view}` is the first
    parameter and `{about}` the rest. Passing on `*arguments` instead would make each call three times as slow."""
    code = function.__code__
    view, *about = code.co_varnames[: code.co_argcount]
    defaults = function.__defaults__
    if code.co_flags & (CO_VARARGS | CO_VARKEYWORDS) or code.co_kwonlyargcount:
        about, defaults = ["*arguments", "**named"], None
    exec(_compiled(body, view, ", ".join(about)), names)
    wrapper = names["wrapper"]
    wrapper.__defaults__ = defaults
    wrapper.__code__ = wrapper.__code__.replace(co_name=function.__name__)
    return update_wrapper(wrapper, function)


@cache
def _compiled(body: str, view: str, about: str) -> CodeType:
    return compile(f"def wrapper({view}, {about}):{body.format(view=view, about=about)}", "<wrapper>", "exec")
