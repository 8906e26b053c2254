"""The rules as one game plays them, for players to look up."""

from collections.abc import Mapping, Sequence
from difflib import get_close_matches
from typing import Any, Self
from unicodedata import normalize

from modassist.engine.settings import plain_key
from modassist.errors import ModassistError, did_you_mean
from modassist.game.api import Game
from modassist.render.renderer import Renderer
from modassist.rules import Ruleset
from modassist.rules.topics import RULES, Topic

ALL_RULES = "rules"
"""The word that asks for the rules as a whole."""
_SHORTEST_PART = 3
_NO_PARTS = ("the",)
_TYPO = 0.82
"""How like a name a misspelling must be."""


class Reference:
    """It deals a table of its own from the house rules, and so has no secret to tell."""

    def __init__(
        self,
        ruleset: Ruleset[Any],
        players: int,
        options: Mapping[str, Any],
        *,
        setup: Mapping[str, Any] | None = None,
        revision: int | None = None,
        title: str = "",
        renderer: Renderer | None = None,
    ) -> None:
        rules = {k: v for k, v in (setup or {}).items() if plain_key(k) in ruleset.open_setup}
        names = [f"Player{seat}" for seat in range(1, players + 1)]
        table = ruleset.start(names, "reference", options, rules, revision).table
        self.topics = sorted(ruleset.topics(table), key=lambda topic: topic.group != RULES)
        self._renderer = renderer or Renderer(ruleset.templates)
        self._context = {
            "game": ruleset.name,
            "game_title": ruleset.title,
            "title": title or ruleset.title,
            "options": dict(table.deal.options),
            "option_help": {key: option.help for key, option in ruleset.options.items()},
        }

    @classmethod
    def of(cls, game: Game) -> Self:
        file = game.file
        return cls(
            game.ruleset,
            len(game.players),
            file.options,
            setup=file.setup,
            revision=file.revision,
            title=game.title,
            renderer=game.renderer,
        )

    def find(self, word: str, *, loosely: bool = True) -> list[Topic]:
        """By any of its names; or, loosely, by a part of its name or a near miss."""
        if not (wanted := _key(word)):
            return []
        names: dict[str, Topic] = {}
        for topic in reversed(self.topics):
            names |= dict.fromkeys(map(_key, topic.also), topic)
        names |= {_key(topic.name): topic for topic in self.topics}
        if wanted in names or not loosely:
            return [names[wanted]] if wanted in names else []
        if len(wanted) >= _SHORTEST_PART and wanted not in _NO_PARTS:
            named = (topic for topic in self.topics if topic.group != RULES)
            if found := [topic for topic in named if wanted in map(_key, topic.name.split())]:
                return [topic for topic in found if topic.in_game] or found
        return [names[name] for name in get_close_matches(wanted[:60], names, 1, _TYPO)]

    def answer(self, words: Sequence[str], dialect: str) -> str:
        """What each word names. ALL_RULES gives the rules, and lists all else by name."""
        topics: list[Topic] = []
        for word in words:
            if word.casefold() != ALL_RULES:
                topics += [topic for topic in self._named(word) if topic not in topics]
        wants_rules = any(word.casefold() == ALL_RULES for word in words)
        return self.render(
            "look-up.j2", dialect, topics=[each._asdict() for each in topics], rules=wants_rules
        )

    def _named(self, word: str) -> list[Topic]:
        if found := self.find(word):
            return found
        hint = did_you_mean(word, (topic.name for topic in self.topics))
        raise ModassistError(f'{self._context["game_title"]} has no "{word[:100]}".{hint}')

    def post(self, dialect: str) -> str:
        """All that is in this game, for the thread."""
        return self.render("reference.j2", dialect)

    def render(self, template: str, dialect: str, **facts: Any) -> str:
        groups: dict[str, list[dict[str, Any]]] = {}
        for topic in self.topics:
            if topic.in_game:
                groups.setdefault(topic.group, []).append(topic._asdict())
        context = {**self._context, "groups": groups, **facts}
        return self._renderer.render(template, context, dialect.lower())


def _key(name: str) -> str:
    """The same in any letter case, with any punctuation or accents, and in the plural."""
    return "".join(filter(str.isalnum, normalize("NFKD", name).casefold())).removesuffix("s")
