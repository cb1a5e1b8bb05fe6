"""Rule text to syntax trees. What the trees mean is decided in `core.rules.meaning`."""

import re
from functools import cache

from lark import Lark, Token, Tree, UnexpectedCharacters, UnexpectedToken

from core.base.messages import Message

_TEXT = r"""
    "(?:[^"\\\n]|\\.)*" | '(?:[^'\\\n]|\\.)*' |
    [“”][^“”"\n]*[“”"] | [‘’][^‘’'\n]*[‘’'] | 「[^」\n]*」
""".replace(" ", "").replace("\n", "")
_COMMENT = r"\/\*[\s\S]*?\*\/|(?:#|\/\/).*"
_NUMBER = r"(?:\d+(?:\.\d+)?|\.\d+)(?:[eE][-+]?\d+)?"

# Logic and arithmetic share one expression grammar, since no fixed lookahead tells them apart.
# A line break ends a rule only where the rule could end and no operator follows.
_GRAMMAR = rf"""
    start: (statement | _END)*
    statement: [WEIGHT] formula [POWER] [STOP] filter*
    filter: "{{" NAME ":" either "}}"
    ?formula: either | either THEN either -> implies | either IF either -> implied
    ?either: both (_OR both)*
    ?both: comparison (_AND comparison)*
    ?comparison: sum | sum COMPARE sum
    ?sum: product | sum (PLUS | MINUS) product -> calculation
    ?product: unary | product TIMES unary -> calculation | product atom -> beside
    ?unary: primary | NOT unary -> negation | MINUS unary -> negative
    ?primary: atom | NAME | TEXT | NUMBER | COUNT | "(" formula ")"
        | EXTREME ("[" sum "," sum "]" | "(" sum "," sum ")") -> extreme
    atom: (NAME | TEXT) "(" argument ("," argument)* ")"
    ?argument: NAME | TEXT | NUMBER | PLUS NAME -> summed

    _END.3: /\n(?!\s*(?:[&|∧∨→←+*^{{<>=),]|-+>|-\s|\.(?!\d)))/
    WEIGHT.3: /-?{_NUMBER}\.?[ \t]*:/
    POWER.3: /\^+[ \t]*\d+/
    COUNT.3: /\|[ \t]*[^\W\d]\w*[ \t]*\|/
    THEN.3: /-+>|>>|=>|→/
    IF.3: /<-+|<<|←/
    COMPARE.2: /[<>!~=]=|<>|[=%^≠≤≥<>]/
    NUMBER.2: /{_NUMBER}(?![\d.]*[ \t]*:)/
    NAME: /[^\W\d]\w*(?:(?:[-.]\w+)+(?=\())?/
    TEXT: /{_TEXT}/
    EXTREME: /@(?:max|min)/i
    _OR: /\|\|?|∨/
    _AND: /&&?|∧/
    NOT: /[!~¬]/
    PLUS: "+"
    MINUS: /-(?!-*>)/
    TIMES: /[*\/]/
    STOP: "."
    %ignore /[^\S\n]+|\n/
"""

_FULL_WIDTH = "！＂＃％＆＇（）＊＋，－．／：＜＝＞＠［］＾｛｜｝～"
_PUNCTUATION = str.maketrans(
    {wide: chr(ord(wide) - 0xFEE0) for wide in _FULL_WIDTH}
    | dict(zip("。、《》【】—–−…\ufeff\u200b", ".,<>[]---^  ", strict=True))
)
_PIECE = re.compile(f"(?P<text>{_TEXT})|(?P<comment>{_COMMENT})|[^\\x00-\\x7f\\w]")


class SyntaxFault(Exception):
    """What is wrong with a rule, and how many characters into the text."""

    def __init__(self, at: int | Token | Tree, cause: Message) -> None:
        self.offset = at if isinstance(at, int) else offset_of(at)
        self.cause = cause


def offset_of(node: Token | Tree) -> int:
    return node.meta.start_pos if isinstance(node, Tree) else node.start_pos or 0


def plain_spelling(text: str) -> str:
    """Blank the comments and narrow the punctuation outside quotes. Nothing moves."""

    def respell(piece: re.Match[str]) -> str:
        if piece["comment"]:
            return re.sub(".", " ", piece[0])
        return piece["text"] or piece[0].translate(_PUNCTUATION)

    return _PIECE.sub(respell, text)


def statement_trees(text: str) -> list[Tree]:
    """One tree for each rule of a text in plain spelling."""
    try:
        return [tree for tree in _parser().parse(text).children if isinstance(tree, Tree)]
    except UnexpectedCharacters as error:
        raise SyntaxFault(error.pos_in_stream or 0, _stray(error.char)) from error
    except UnexpectedToken as error:
        raise _misplaced(error, text) from error


@cache
def _parser() -> Lark:
    return Lark(_GRAMMAR, parser="lalr", propagate_positions=True)


def _stray(character: str) -> Message:
    if character in "\"'“”‘’「":
        return Message("this quotation mark is never closed")
    return Message(
        "“{text}” cannot stand here. A name or value that contains it goes in double quotes",
        text=character,
    )


def _misplaced(error: UnexpectedToken, text: str) -> SyntaxFault:
    token, accepted = error.token, error.accepts
    # A weight here belongs to the next rule, so the fault lies at the end of the one before.
    if token.type in ("$END", "_END", "WEIGHT"):
        end = len(text[: None if token.type == "$END" else token.start_pos].rstrip())
        if "RPAR" in accepted:
            return SyntaxFault(end, Message("a closing bracket “)” is missing"))
        return SyntaxFault(end, Message("the rule stops before it is complete"))
    if "COMMA" in accepted:
        cause = Message(
            "a comma or “)” should come before “{text}”. A value goes in double quotes",
            text=str(token),
        )
    elif "RPAR" in accepted:
        cause = Message("a closing bracket “)” is missing")
    elif token.type == "COMMA":
        cause = Message("conditions are joined with “&”, not with a comma")
    elif "NAME" in accepted and "$END" not in accepted:
        cause = Message("a name should come before “{text}”", text=str(token))
    else:
        cause = Message("“{text}” is not expected here", text=str(token))
    return SyntaxFault(token, cause)
