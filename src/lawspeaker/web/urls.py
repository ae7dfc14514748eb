from django.contrib.auth.views import LogoutView
from django.urls import include, path

from lawspeaker.web.views import (
    accounts,
    acting,
    commanding,
    downloads,
    drafting,
    health,
    home,
    hosting,
    play,
    previewing,
    reading,
    rulebook,
)

in_a_game = [
    path("", play.board, name="game"),
    path("orders", play.orders, name="orders"),
    path("command", commanding.give, name="command"),
    path("word", commanding.check_word, name="word"),
    path("do", acting.do, name="do"),
    path("actions", acting.actions, name="actions"),
    path("form", acting.form, name="form"),
    path("rules", rulebook.rules, name="rules"),
    path("rules/<path:rule_id>", rulebook.rule, name="rule"),
    path("proposals", reading.proposal_list, name="proposals"),
    path("proposals/<int:number>", reading.proposal, name="proposal"),
    path("preview/<slug:subject>", previewing.preview, name="preview"),
    path("preview/<slug:subject>/<int:at>.play", previewing.scenario, name="preview-scenario"),
    path("preview/<slug:subject>/practice", previewing.practise, name="practice"),
    path("propose", drafting.editor, name="propose"),
    path("check", drafting.check_script, name="check"),
    path("history", reading.history, name="history"),
    path("download", downloads.game_file, name="download"),
    path("host", hosting.page, name="host"),
]

urlpatterns = [
    path("", home.home, name="home"),
    path("play", home.play_now, name="play-now"),
    path("new", home.new_game, name="new"),
    path("sign-up", accounts.sign_up, name="sign-up"),
    path("sign-in", accounts.SignIn.as_view(), name="sign-in"),
    path("sign-in/<token>", accounts.sign_in_by_link),
    path("sign-out", LogoutView.as_view(), name="sign-out"),
    path("sign-out-elsewhere", accounts.sign_out_elsewhere, name="sign-out-elsewhere"),
    path("health", health.health),
    path("account", accounts.password, name="account"),
    path("join/<token>", accounts.join, name="join"),
    path("g/<slug:name>/", include(in_a_game)),
]
