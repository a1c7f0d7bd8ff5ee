"""Rows for the queue's tests, made as the site makes them."""

from itertools import count

from snakeyard.bots.starters import starter
from snakeyard.games.duel.maps import STANDARD
from snakeyard.site.accounts import store as accounts
from snakeyard.site.duels.game import HouseBot, UserBot
from snakeyard.site.queue import store
from snakeyard.site.queue.orders import Kind, Order, Side
from snakeyard.site.workshop import store as bots
from snakeyard.site.workshop.models import BotForm

RANDOM = Side(HouseBot("random"))
_numbers = count()


def new_bot(session, language="python", source=None, owner=None):
    owner = owner or accounts.create_account(session, f"user {next(_numbers)}", "no password").id
    form = BotForm(name="bot", language=language, source=source or starter(language))
    bot = bots.create(session, owner, form, 100)
    return Side(UserBot(bot.id, bot.name, 1, owner, bot.owner_name, sent=False))


def add_games(session, games=1, payer=None, side=RANDOM, kind=Kind.TOURNAMENT, **options):
    """Their group is the payer's id."""
    for seed in range(games):
        order = Order((side, RANDOM), STANDARD, seed, move_ms=2000)
        store.enqueue(session, kind, payer or 0, next(_numbers), order, payer, **options)
