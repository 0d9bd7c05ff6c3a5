"""The text of XML and HTML, read a block at a time and with no tree.

A parser in `parsers` sends tags and text through `ocr` and `readings` to the one `walk`, which asks
`roles` what each element does to the text around it. `rows` connects them.
"""
