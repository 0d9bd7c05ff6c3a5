"""A hook for MkDocs that shows each notebook as a page, with the outputs that it has stored."""

import json
from pathlib import Path

from mkdocs.structure.files import File


class NotebookPage(File):
    def is_documentation_page(self):
        return True


def on_files(files, config):
    for file in [each for each in files if each.src_uri.endswith(".ipynb")]:
        files.remove(file)
        files.append(
            NotebookPage(file.src_uri, file.src_dir, file.dest_dir, file.use_directory_urls)
        )
        download = f"downloads/{Path(file.src_uri).name}"
        files.append(File.generated(config, download, abs_src_path=file.abs_src_path))


def on_page_read_source(page, config):
    if not isinstance(page.file, NotebookPage):
        return None
    first, *others = map(_cell, json.loads(page.file.content_string)["cells"])
    download = f"[Download this notebook](../downloads/{Path(page.file.src_uri).name})"
    return "\n\n".join([first, download, *others])


def _cell(cell):
    source = "".join(cell["source"])
    if cell["cell_type"] == "markdown":
        return source
    return "\n\n".join([f"```python\n{source}\n```", *map(_output, cell["outputs"])])


def _output(output):
    data = {kind: "".join(each) for kind, each in output.get("data", {}).items()}
    if "image/png" in data:
        return (
            f"![The figure that this code draws](data:image/png;base64,{data['image/png'].strip()})"
        )
    if "text/html" in data:
        return f'<div class="output" tabindex="0">{data["text/html"]}</div>'
    return f"```text\n{(data.get('text/plain') or ''.join(output['text'])).rstrip()}\n```"
