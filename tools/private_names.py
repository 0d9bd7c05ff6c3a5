"""Check that no package of Firth uses the underscore names of another.

A package is a folder or a module directly under `firth`. The check finds imports, attributes,
`getattr` and its kin with a literal name, and members that override those of a base class.

Types are not inferred. An object's class is known if it is `self`, a class, an annotated variable
or an item of one in a loop. On any other object, an underscore name must be one that no other
package defines. Names that Firth does not define are other libraries'.
"""

import ast
import re
import sys
from collections import defaultdict
from pathlib import Path

SOURCE = Path(__file__).parent.parent / "src" / "firth"
NAMED_TUPLES = {"_asdict", "_field_defaults", "_fields", "_make", "_replace"}
BY_LITERAL = {"getattr", "hasattr", "setattr", "delattr"}


def is_private(name):
    """Names such as `__len__` and `_repr_html_` belong to the protocols of Python and IPython."""
    return name.startswith("_") and not name.endswith("_") and name not in NAMED_TUPLES


def members_of(definition):
    """The underscore names that a class defines, each with its line."""
    if any("Protocol" in ast.unparse(base) for base in definition.bases):
        return {}
    found = {}
    for node in ast.walk(definition):
        match node:
            case ast.Attribute(ast.Name("self" | "cls"), name, ast.Store()):
                found[name] = node.lineno
    for node in definition.body:
        match node:
            case ast.FunctionDef(name) | ast.AsyncFunctionDef(name) | ast.AnnAssign(ast.Name(name)):
                found[name] = node.lineno
            case ast.Assign(targets):
                names = (each for target in targets for each in ast.walk(target))
                found |= {each.id: node.lineno for each in names if isinstance(each, ast.Name)}
    return {name: line for name, line in found.items() if is_private(name)}


class Module:
    """A source file, and the full name of each class that it defines and each name it imports."""

    def __init__(self, path, root):
        self.path, self.tree = path, ast.parse(path.read_text(encoding="utf-8"))
        parts = path.relative_to(root.parent).with_suffix("").parts
        self.name, self.package = ".".join(parts).removesuffix(".__init__"), parts[1]
        self.classes, self.names, self.imports = {}, {}, []
        for node in ast.walk(self.tree):
            if isinstance(node, ast.ClassDef):
                self.names[node.name] = f"{self.name}.{node.name}"
                self.classes[self.names[node.name]] = node
            elif isinstance(node, ast.Import):
                self.imports += [(node.lineno, each.name) for each in node.names]
                self.names |= {each.asname: each.name for each in node.names if each.asname}
            elif isinstance(node, ast.ImportFrom):
                home = [*parts[: -node.level], *filter(None, [node.module])]
                for each in node.names:
                    self.names[each.asname or each.name] = full = ".".join([*home, each.name])
                    self.imports.append((node.lineno, full))

    def full_names(self, node):
        """What a name or a dotted name stands for, or all those that an annotation mentions."""
        match node:
            case ast.Name(name):
                return {self.names.get(name, name)}
            case ast.Attribute(value, name):
                return {f"{each}.{name}" for each in self.full_names(value)}
            case ast.Constant(str(text)):
                return {self.names.get(name, name) for name in re.findall(r"[\w.]+", text)}
            case ast.Subscript() | ast.BinOp() | ast.Tuple():
                return set().union(*map(self.full_names, ast.iter_child_nodes(node)))
        return set()


class Checker:
    def __init__(self, root):
        self.root = root.name
        self.modules = [Module(path, root) for path in sorted(root.rglob("*.py"))]
        self.members, self.bases, self.owners = {}, {}, defaultdict(set)
        for module in self.modules:
            for name, definition in module.classes.items():
                self.members[name] = members_of(definition)
                self.bases[name] = set().union(*map(module.full_names, definition.bases))
                for member in self.members[name]:
                    self.owners[member].add(module.package)

    def package_of(self, full_name):
        """The package in which a dotted name lies, or None if it is not Firth's."""
        first, *rest = full_name.split(".")
        if first != self.root or not rest:
            return None
        return "__init__" if rest[0].startswith("_") and len(rest) == 1 else rest[0]

    def definers(self, kind, member):
        """The packages that define a member, for this class or for one of its ancestors."""
        own = {self.package_of(kind)} if member in self.members.get(kind, ()) else set()
        return own.union(*(self.definers(base, member) for base in self.bases.get(kind, ())))

    def uses(self, module, node, variables):
        """The line, the name and the possible owners of each underscore member that is used.

        `variables` has the classes that each variable in scope may be of.
        """
        match node:
            case ast.ClassDef(name):
                kind = f"{module.name}.{name}"
                variables = variables | {each: {kind} for each in ("self", "cls", "super()")}
                for member, line in self.members[kind].items():
                    yield line, member, self.definers(kind, member)
            case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.Lambda():
                variables = dict(variables)
            case ast.arg(name, annotation) | ast.AnnAssign(ast.Name(name), annotation):
                if name not in ("self", "cls"):
                    variables[name] = module.full_names(annotation)
            case ast.For() | ast.ListComp() | ast.SetComp() | ast.DictComp() | ast.GeneratorExp():
                variables = dict(variables)
                for loop in getattr(node, "generators", [node]):
                    variables[ast.unparse(loop.target)] = variables.get(ast.unparse(loop.iter))
            case ast.Attribute(value, name) if is_private(name):
                yield node.lineno, name, self.possible_owners(module, value, name, variables)
            case ast.Call(ast.Name(function), [value, ast.Constant(str(name)), *_]):
                if function in BY_LITERAL and is_private(name):
                    yield node.lineno, name, self.possible_owners(module, value, name, variables)
        for child in ast.iter_child_nodes(node):
            yield from self.uses(module, child, variables)

    def possible_owners(self, module, value, name, variables):
        kinds = variables.get(ast.unparse(value)) or module.full_names(value)
        if homes := kinds & {each.name for each in self.modules}:
            return {self.package_of(f"{home}.{name}") for home in homes}
        return set().union(*(self.definers(kind, name) for kind in kinds)) or self.owners[name]

    def violations(self):
        for module in self.modules:
            found = list(self.uses(module, module.tree, {}))
            for line, full_name in module.imports:
                owner = {self.package_of(full_name)} - {None}
                found += [(line, name, owner) for name in filter(is_private, full_name.split("."))]
            for line, name, owners in sorted(found):
                if others := " or ".join(sorted(owners - {module.package})):
                    yield f"{module.path}:{line}: {name} is private to {others}"


if __name__ == "__main__":
    if violations := list(Checker(SOURCE).violations()):
        advice = (
            "Give what another package needs a plain name. If the object is this package's own, "
            "annotate its variable with its class, or choose a name that no other package has."
        )
        sys.exit("\n".join([*violations, advice]))
