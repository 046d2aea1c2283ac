"""Commands made from their own fields' limits: at each one, and just past it."""

from msgspec import inspect

from tests.games.rpg.commanding import random_command
from warptable.games.rpg.rules.commands.dispatch import COMMANDS

# Each grows when it is normalised, folded or made into an id, or else vanishes.
LETTERS = ["a", "독", "ﷺ", "ß", "İ", "é", "\u0958", "🔑", "!", "a ", "㎯", "\ta"]
WILD = ["\ud800", "\0", 10**30, -(10**400), 1e308, float("nan"), None, [], {}]
POINTERS = ("who", "of", "target", "against", "by", "player", "creature", "item", "status")
MOST_VALUES = 100_000
TYPES = {do: inspect.type_info(shape) for do, shape in COMMANDS.items()}


def extreme_command(campaign, random):
    """One that would make sense, but for the fields that are pushed to their limits."""
    command = random_command(campaign, random)
    for field in TYPES[command["do"]].fields:
        name = field.encode_name
        is_needed = field.required and name not in command
        if is_needed or random.random() < (0.05 if name in POINTERS else 0.5):
            command[name] = extreme(field.type, random)
    return command


def extreme(kind, random, depth=0):
    is_past = random.random() < 0.06 / (1 + depth) ** 2
    if is_past and random.random() < 0.4:
        return random.choice([*WILD, nested(2000)])
    return at_a_limit(kind, random, depth, is_past)


def at_a_limit(kind, random, depth, is_past):
    match kind:
        case inspect.Metadata(type=inner):
            return extreme(inner, random, depth)
        case inspect.UnionType(types=types):
            return extreme(random.choice(types), random, depth)
        case inspect.IntType(ge=least, le=most):
            return random.choice([least - is_past, most + is_past, max(least, 1)])
        case inspect.StrType(min_length=least, max_length=most):
            length = random.choice([(least or 0) - is_past, most + is_past, most])
            return (random.choice(LETTERS) * most * 2)[: max(length, 0)]
        case inspect.BoolType():
            return random.random() < 0.5
        case inspect.LiteralType(values=values):
            return random.choice(values)
        case inspect.VarTupleType(item_type=item, max_length=most):
            length = (most or 3) + is_past if random.random() < 0.25 / (1 + depth) ** 2 else 1
            each = extreme(item, random, depth + 1)
            # Full lists of full lists would be gigabytes, which no request can hold.
            return [each] * min(length, max(MOST_VALUES // size(each), 1))
        case inspect.DictType(key_type=key, value_type=value):
            keys = getattr(key, "values", None) or [str(extreme(key, random, depth + 1))[:300]]
            return {each: extreme(value, random, depth + 1) for each in keys}
        case inspect.StructType(fields=fields):
            return {
                field.encode_name: extreme(field.type, random, depth + 1)
                for field in fields
                if field.required or field.name == "stats" or random.random() < 0.15
            }
    return None


def size(value):
    """How many values it holds, however deep."""
    values = [value]
    for each in values:
        if isinstance(each, dict | list):
            values += each.values() if isinstance(each, dict) else each
    return len(values)


def nested(depth):
    value = []
    for _ in range(depth):
        value = [value]
    return value
