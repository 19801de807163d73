"""The rules of Seven Minutes of Terror for a printed sheet, as one table plays them."""

from deckwright.kit import Sight

from .crew import PLANS, advice

# By option and value: the words that take the option's place in the text.
WORDS: dict[str, dict[object, str]] = {
    "open-hands": {
        False: "Keep them secret, and never say what you hold.",
        True: "Lay them face up.",
    },
    "give": {"one": "they give you one", "all": "they give you all that they have"},
    "research": {"on-miss": "If they have none, draw", "always": "Whatever they answer, draw"},
    "funding": {"forced": "discards", "voluntary": "may discard"},
}


def leaflet(sight: Sight) -> str:
    rules = sight.rules
    chosen = {option: words[rules[option]] for option, words in WORDS.items()}
    shortfall = "If even one of you has none, nobody pays, and the landing starts now."
    if rules["ends-when"] == "everyone-short":
        shortfall = "Whoever has none is skipped. The landing starts only when nobody pays."
    elif rules["funding"] == "voluntary":
        shortfall += " It also starts as soon as somebody declines."
    match = "anybody still holds its rank"
    if rules["landing"] == "sets":
        match = "its rank was built"
    elif rules["built-ranks"] == "safe":
        match += ", unless that rank was built"
    life = "| 3 to 7 | Contact is lost | Loss |"
    if rules["life-on-mars"]:
        earned = f", if you built at least {rules['life-sets']} of the ranks; otherwise lost"
        life = (
            "| 3 to 6 | Contact is lost | Loss |\n"
            f"| 7 | Life on Mars{earned if rules['life-sets'] else ''} | Win |"
        )
    advised = next(plan.title for plan in PLANS if plan.name == advice(sight))
    helps = {plan.title: plan.help(sight) for plan in PLANS if callable(plan.help)}
    plans = "\n".join(f"- **{title}.** {words}" for title, words in helps.items() if words)
    return f"""
## Setting up

Deal {rules["hand-size"]} cards to each of the {rules["players"]} players. {chosen["open-hands"]}
The rest are the deck, whose last seven cards are never drawn. Suits do not matter. Whoever has been
closest to outer space starts.

## Your turn

1. **Plan.** Name a rank that you hold, and ask one crewmate for it. If they have it,
   {chosen["give"]}. With no cards, go straight to drawing.
2. **Research.** {chosen["research"]} a card. Show it if it is the rank that you named.
3. **Build,** if you wish. Lay down sets of two, three or four of a rank. Each rank is built only
   once in the game, and a set never grows.
4. **Go again,** if you wish, provided that you got the rank you named. Otherwise play passes left.

## Funding

When everyone has had a turn, each player {chosen["funding"]} a jack, queen or king to pay for
another round. {shortfall}

## The landing

Show your hands, and turn over seven cards from the deck. A card is a **match** if {match}.

| Matches | What happens | Result |
|---|---|---|
| 0 | A perfect touchdown | Win |
| 1 | A glitch, but the rover works | Win |
| 2 | The data is garbled | Half |
{life}

**Half** is no win, but it is better than a loss. Over several games, count 1 for a win and a half
for this.

## Your plan

Agree on a plan before you start. Our advice for this table is to **{advised.lower()}**.

{plans}
"""
