"""Calling the API with a token."""

from django.test import Client


def call(token, path, body=None, **headers):
    headers |= {"Authorization": f"Bearer {token}"} if token else {}
    if body is None:
        return Client().get(f"/api/{path}", headers=headers)
    return Client().post(f"/api/{path}", body, "application/json", headers=headers)


def at(party, who, path="", body=None, **headers):
    return call(party.tokens.get(who), f"games/{party.game.name}{path}", body, **headers)
