"""Renders a Jinja template of IR at several sizes, in Jinja's sandbox.

Usage: render_template.py SIZE... < TEMPLATE

Prints the text for each size, and a null byte after it. On an error it prints the
cause to standard error, and exits with code 1.
"""

import random
import re
import sys
import traceback

import jinja2
import jinja2.meta
import jinja2.sandbox

# Lines for lit and FileCheck are removed before Jinja sees them, since in those lines
# `{{...}}` is a regular expression.
TEST_DIRECTIVE = re.compile(r"^[ \t]*(//|;)[ \t]*(RUN|CHECK[\w-]*):.*", re.M)


def make_environment() -> jinja2.Environment:
    environment = jinja2.sandbox.SandboxedEnvironment(
        undefined=jinja2.StrictUndefined, loader=jinja2.FunctionLoader(refuse_file)
    )
    # The sandbox's own `range` refuses more than 100,000 items. We can lift that
    # limit, since slotbench limits this process's time and memory.
    environment.globals["range"] = range
    # Before Jinja 3.1.6, a template could escape the sandbox through this filter.
    del environment.filters["attr"]
    return environment


def refuse_file(name: str) -> str:
    raise jinja2.TemplateError(f"a template cannot read another file, here {name!r}")


def render(source: str, sizes: list[int]) -> None:
    environment = make_environment()
    tree = environment.parse(TEST_DIRECTIVE.sub("", source))
    uses_size = "n" in jinja2.meta.find_undeclared_variables(tree)
    template = environment.from_string(tree)
    for size in sizes:
        # A fixed seed makes the filter `random` give the same IR each time.
        random.seed(size)
        stream = template.stream(n=size)
        stream.enable_buffering(1000)
        for text in stream:
            if "\0" in text:
                raise jinja2.TemplateError("the template prints a null byte")
            sys.stdout.buffer.write(text.encode())
        if not uses_size:
            raise jinja2.TemplateError("the template does not use n, the size")
        sys.stdout.buffer.write(b"\0")
        sys.stdout.buffer.flush()


def describe(error: Exception) -> str:
    if isinstance(error, jinja2.TemplateSyntaxError):
        return f"line {error.lineno}: {error.message}"
    if isinstance(error, UnicodeDecodeError):
        return "the template is not UTF-8 text"
    frames = traceback.extract_tb(error.__traceback__)
    lines = [frame.lineno for frame in frames if frame.filename == "<template>"]
    cause = str(error) or type(error).__name__
    return f"line {lines[-1]}: {cause}" if lines else cause


if __name__ == "__main__":
    try:
        with open(sys.stdin.fileno(), encoding="utf-8") as template_file:
            render(template_file.read(), [int(size) for size in sys.argv[1:]])
    except Exception as error:  # An expression in a template can raise anything.
        sys.exit(describe(error))
