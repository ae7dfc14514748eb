"""What is said, in place of a traceback, when a command fails."""


def explain(error: Exception) -> str | None:
    """None for a fault of our own."""
    if type(error).__module__ == "lawspeaker.client":  # which is not imported unless it was used
        return str(error)
    if isinstance(error, UnicodeDecodeError):
        return "That is not UTF-8 text. Save it as UTF-8."
    if isinstance(error, OSError):
        return f"{error.filename}: {error.strerror}." if error.filename else f"{error}."
    from lawspeaker.engine import Refusal

    if isinstance(error, Refusal):
        return str(error)
    from django.core.exceptions import ImproperlyConfigured
    from django.db import Error as DatabaseError

    return f"The database cannot be used: {error}" if isinstance(error, DatabaseError | ImproperlyConfigured) else None
