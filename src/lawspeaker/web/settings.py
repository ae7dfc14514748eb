"""Django's settings for the site."""

import os
from urllib.parse import urlsplit

from lawspeaker.storage.settings import *  # noqa: F403
from lawspeaker.storage.settings import INSTALLED_APPS as STORAGE_APPS

PUBLIC_URL = os.environ.get("LAWSPEAKER_PUBLIC_URL", "http://127.0.0.1:8000")
_address = urlsplit(PUBLIC_URL)
_host = _address.hostname or ""
ALLOWED_HOSTS = [f"[{_host}]" if ":" in _host else _host, "127.0.0.1", "localhost", "[::1]"]
CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
BEHIND_TLS = _address.scheme == "https"
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = BEHIND_TLS
if BEHIND_TLS:
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_HOST = _address.netloc
    SECURE_HSTS_SECONDS = 180 * 24 * 3600  # too short for browsers' preload list, which is hard to leave
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True
BY_INVITATION = bool(os.environ.get("LAWSPEAKER_BY_INVITATION"))
SESSION_COOKIE_NAME = "lawspeaker"
SESSION_COOKIE_AGE = 365 * 24 * 3600
CSRF_FAILURE_VIEW = "lawspeaker.web.error_pages.form_expired"
DATA_UPLOAD_MAX_MEMORY_SIZE = 1_000_000
DATA_UPLOAD_MAX_NUMBER_FIELDS = 5_000  # the form of figures has two for each
DATA_UPLOAD_MAX_NUMBER_FILES = 1_000  # a ruleset may be a file for each rule

INSTALLED_APPS = [
    *STORAGE_APPS,
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django_htmx",
    "lawspeaker.web",
]
MIDDLEWARE = [
    "lawspeaker.web.middleware.secure_unless_the_proxy_denies_it",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "lawspeaker.web.middleware.private_and_self_contained",
    "lawspeaker.web.middleware.no_null_in_the_path",
    "lawspeaker.web.middleware.refuse_large_uploads",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "lawspeaker.web.middleware.SayWhenUnavailable",
]
ROOT_URLCONF = "lawspeaker.web.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": ["lawspeaker.web.templatetags.words"],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    }
]
STATIC_URL = "/static/"
WHITENOISE_USE_FINDERS = True  # so that an installed package needs no collectstatic

MESSAGE_STORAGE = "django.contrib.messages.storage.session.SessionStorage"
LOGIN_URL, LOGIN_REDIRECT_URL, LOGOUT_REDIRECT_URL = "sign-in", "home", "home"
PASSWORD_RESET_TIMEOUT = 3600
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"} for name in ("MinimumLength", "CommonPassword")
]

_formatter = "logging.Formatter" if os.environ.get("LAWSPEAKER_DEBUG") else "lawspeaker.web.logs.Discreet"
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"timed": {"class": _formatter, "format": "{asctime} {levelname} {message}", "style": "{"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "timed"}},
    "root": {"handlers": ["stderr"], "level": "ERROR"},
    "loggers": {"django": {"handlers": [], "level": "ERROR"}, "lawspeaker": {"level": "INFO"}},
}
