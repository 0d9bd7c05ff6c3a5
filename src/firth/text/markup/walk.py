"""The one walk of markup, which gathers paragraphs or selected elements from tags and text."""

from collections.abc import Sequence
from dataclasses import dataclass

from firth.errors import InputError
from firth.text.annotated import Annotations
from firth.text.markup import roles
from firth.text.markup.events import Attributes, local_name
from firth.text.markup.paragraph import Paragraph
from firth.text.markup.roles import Role
from firth.text.markup.selectors import Selector

_WITHIN_TEXT = (Role.INLINE, Role.SUPERSCRIPT, Role.PHRASE, Role.NAME, Role.WORD, Role.JOINT)
_SEPARATING_PARAGRAPHS = (Role.PARAGRAPH, Role.BLOCK)
_HOLDING_TEXT = (Role.PHRASE, Role.NAME, Role.WORD, Role.SPACED, Role.LINE, Role.PARAGRAPH)
_LINKS = ("a", "xref", "ref")
_MOST_NAMES = 100
# A superscript of more pieces than this is no footnote's mark: its end tag is missing.
_LONGEST_MARK = 40


@dataclass(slots=True)
class _Flow:
    """Whether running text has begun in an element. Those within its text share this with it."""

    has_text: bool


@dataclass(slots=True)
class _Element:
    """An open element. It holds all that it inherits, so that no step depends on its depth."""

    name: str
    attributes: Attributes
    role: Role
    html: bool
    flow: _Flow
    in_text: bool
    steps_met: Sequence[int]
    fields: Sequence[str]
    # The paragraph in which it opened, and the number of pieces there before it.
    paragraph: Paragraph
    offset: int
    has_link: bool = False


class Walk:
    """Gathers `rows`: a paragraph, or a selected element and then its fields.

    For messages, `names` has some of the elements seen, `keys` the attributes on and around those
    selected, and `matched` the selectors that found one.
    """

    def __init__(
        self,
        file: str,
        select: Sequence[str],
        fields: Sequence[str],
        annotations: Annotations,
        *,
        html: bool,
    ):
        self._file, self._annotations = file, annotations
        self._selectors, self._fields = [*map(Selector, select)], [*map(local_name, fields)]
        self._paragraph = Paragraph()
        inherited = [0] * len(select), [""] * len(fields)
        self._path = [
            _Element("", {}, Role.BLOCK, html, _Flow(False), False, *inherited, self._paragraph, 0)
        ]
        self._interrupted: list[Paragraph] = []
        self._selected: _Element | None = None
        self._word: _Element | None = None
        self._just_closed: Role | None = None
        self._hidden_depth = 0
        self.rows: list[list[str]] = []
        self.names: dict[str, None] = {}
        self.keys: dict[str, None] = {}
        self.matched: set[str] = set()

    def start(self, name: str, attributes: Attributes) -> None:
        if self._hidden_depth:
            self._hidden_depth += 1
            return
        parent = self._path[-1]
        html = roles.uses_html_names(name, attributes, around=parent.html)
        role = roles.role_of(name, attributes, parent.name, html=html)
        if role in (Role.HIDDEN, Role.OMITTED):
            self._hidden_depth = 1
            if role is Role.OMITTED:
                self._separate()
            return
        in_text = parent.in_text or parent.flow.has_text
        role = self._role_in_place(role, in_text=in_text)
        self._open(role)
        within = role in _WITHIN_TEXT
        element = _Element(
            name,
            attributes,
            role,
            html,
            parent.flow if within else _Flow(False),
            role in _HOLDING_TEXT or (within and in_text),
            parent.steps_met,
            parent.fields,
            self._paragraph,
            len(self._paragraph.pieces),
        )
        self._path.append(element)
        parent.has_link |= name in _LINKS
        if role is Role.WORD:
            self._word = element
        if self._selectors:
            self._try_selectors(element)

    def text(self, text: str) -> None:
        if self._hidden_depth or (self._selectors and not self._selected):
            return
        self._paragraph.add(text)
        if not text.isspace():
            self._path[-1].flow.has_text, self._just_closed = True, None

    def unknown_entity(self, name: str) -> None:
        if not self._hidden_depth and (self._selected or not self._selectors):
            raise InputError(
                f"{self._file} uses the entity {name} in its text, and does not say what it stands "
                "for. Firth loads no outside file. Define it in the file's DOCTYPE, or expand the "
                "entities first, as `xmllint --noent --loaddtd` does."
            )

    def end(self) -> None:
        if self._hidden_depth:
            self._hidden_depth -= 1
            return
        element = self._path.pop()
        self._close(element)
        if element is self._selected:
            whole = [self._paragraph.text(), *self._paragraph.notes]
            self.rows.append([" ".join(filter(None, whole)), *element.fields])
            self._paragraph, self._selected = Paragraph(), None

    def end_paragraph(self) -> None:
        """Give the paragraph a row, unless it is part of a word, a note or a selected element."""
        if self._selectors or self._word or self._interrupted:
            self._paragraph.separate("\n")
        elif self._paragraph.pieces or self._paragraph.notes:
            self.rows += (
                [each] for each in (self._paragraph.text(), *self._paragraph.notes) if each
            )
            self._paragraph = Paragraph()

    def _role_in_place(self, role: Role, *, in_text: bool) -> Role:
        """Settle the roles that depend on whether the element stands in running text."""
        if role is Role.TITLE:
            return Role.NAME if in_text else Role.OTHER
        if role is Role.OTHER and in_text:
            return Role.SPACED
        if role is Role.NOTE and not (self._paragraph.pieces and (in_text or self._selected)):
            return Role.SPACED if in_text else Role.OTHER
        return role

    def _open(self, role: Role) -> None:
        after, self._just_closed = self._just_closed, None
        if role in _SEPARATING_PARAGRAPHS or role is Role.OTHER:
            self.end_paragraph()
        elif after is Role.OTHER and role not in _WITHIN_TEXT:
            # Only now is it clear that the last element was not the start of a sentence.
            self.end_paragraph()
        if role is Role.JOINT:
            self._paragraph.join()
        elif role is Role.NOTE:
            self._interrupted.append(self._paragraph)
            self._paragraph = Paragraph()
        elif role is Role.WORD:
            self._paragraph.separate()
        elif role is Role.NAME and not self._word:
            self._paragraph.end_word()
        elif role in (Role.SPACED, Role.LINE) or role is after is Role.PHRASE:
            self._separate("\n" if role is Role.LINE else " ")

    def _close(self, element: _Element) -> None:
        role = element.role
        if role is not Role.INLINE:
            self._just_closed = role
        if role in _SEPARATING_PARAGRAPHS:
            self.end_paragraph()
        elif role is Role.NOTE:
            note, self._paragraph = self._paragraph, self._interrupted.pop()
            self._paragraph.notes += [note.text(), *note.notes]
            self._separate()
        elif role is Role.WORD:
            self._close_word(element)
        elif role is Role.NAME and not self._word:
            self._paragraph.end_word()
        elif role is Role.SUPERSCRIPT:
            self._drop_note_mark(element)
        elif role not in _WITHIN_TEXT:
            self._separate("\n" if role is Role.LINE else " ")

    def _separate(self, separator: str = " ") -> None:
        if not self._word:
            self._paragraph.separate(separator)

    def _close_word(self, element: _Element) -> None:
        """Of word elements inside one another, the innermost is the word."""
        paragraph, held = self._paragraph, element.attributes
        if element is self._word and self._annotations.needed:
            form = "".join(paragraph.pieces[element.offset :]).strip()
            tags = [held[key].lstrip("#") for key in roles.PART_OF_SPEECH_ATTRIBUTES if key in held]
            if form:
                token = self._annotations.token(
                    form, held.get("lemma") or held.get("hw", ""), *tags
                )
                paragraph.replace_from(element.offset, token)
        self._word = None
        paragraph.separate()

    def _drop_note_mark(self, element: _Element) -> None:
        pieces = self._paragraph.pieces
        short = 0 < len(pieces) - element.offset <= _LONGEST_MARK
        if not short or element.paragraph is not self._paragraph or element is self._selected:
            return
        raised = "".join(pieces[element.offset :]).strip()
        if roles.is_note_mark(raised) or (element.has_link and len(raised) < 3):
            self._paragraph.replace_from(element.offset, "")

    def _try_selectors(self, element: _Element) -> None:
        name, attributes = element.name, element.attributes
        if len(self.names) < _MOST_NAMES:
            self.names[name] = None
        element.fields = [*map(attributes.get, self._fields, element.fields)]
        element.steps_met = [
            selector.advance(met, name, attributes)
            for selector, met in zip(self._selectors, element.steps_met, strict=True)
        ]
        for selector, met in zip(self._selectors, element.steps_met, strict=True):
            if selector.is_complete(met):
                self.matched.add(selector.typed)
                self._selected = self._selected or element
        if element is self._selected and any(each not in self.keys for each in self._fields):
            self.keys |= {
                key: None for each in self._path for key in each.attributes if key != "xmlns"
            }
