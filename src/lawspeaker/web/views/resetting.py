"""Django's own reset of a password by mail, with its letter sent through the outbox."""

from collections.abc import Iterable
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.forms import PasswordResetForm
from django.contrib.auth.views import PasswordResetConfirmView, PasswordResetView
from django.http import HttpResponse
from django.urls import reverse, reverse_lazy

from lawspeaker.mail import configuration, letters
from lawspeaker.service.rates import Rate
from lawspeaker.storage.models import Account

RESETS = Rate("resets", 3, minutes=60)


class _AskForm(PasswordResetForm):
    def get_users(self, email: str) -> Iterable[Account]:
        """Those with no password too, as an account begins with none."""
        accounts = Account.objects.filter(email=email.lower(), is_active=True) if configuration.is_set_up() else ()
        return [account for account in accounts if RESETS.allows(account.pk)]

    def send_mail(self, subject: str, template: str, context: dict[str, Any], *_: Any, **__: Any) -> None:  # type: ignore[override]
        link = settings.PUBLIC_URL + reverse("reset", args=[context["uid"], context["token"]])
        opening = (
            f"Someone asked to set a new password for {context['user'].username}. "
            "If it was you, use this link within an hour. If not, do nothing."
        )
        letters.post(context["user"], "A new password for Lawspeaker", letters.body(opening, link=link))


class Ask(PasswordResetView):
    form_class = _AskForm
    template_name = "web/mail/forgot.html"
    success_url = reverse_lazy("sign-in")

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        return super().get_context_data(set_up=configuration.is_set_up(), **context)

    def form_valid(self, form: PasswordResetForm) -> HttpResponse:
        messages.success(self.request, "If an account has that address, a link is on its way there.")
        return super().form_valid(form)


class Reset(PasswordResetConfirmView):
    template_name = "web/mail/reset.html"
    success_url = reverse_lazy("home")
    post_reset_login = True

    def form_valid(self, form: Any) -> HttpResponse:
        messages.success(self.request, "Your password is set.")
        return super().form_valid(form)
