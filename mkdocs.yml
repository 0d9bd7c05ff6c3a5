site_name: Firth
site_description: Word vectors from your own text, by counting
theme:
  name: readthedocs
  highlightjs: false
  navigation_depth: 2
extra_css: [site.css]
hooks: [tools/notebook_pages.py]
validation:
  anchors: warn
  omitted_files: warn
nav:
  - Tutorials:
      - index.md
      - notebooks/method.ipynb
      - notebooks/change.ipynb
      - notebooks/groups.ipynb
      - speeches.md
      - gensim.md
  - Guides:
      - guides/data.md
      - guides/related.md
      - guides/change.md
      - guides/changed.md
      - guides/keywords.md
      - guides/survey.md
      - guides/search.md
      - small.md
  - Method and reference:
      - guide.md
      - recipe.md
      - files.md
      - formats.md
      - asking.md
      - lines.md
      - frequency.md
      - compare.md
      - measure.md
      - units.md
      - study.md
      - documents.md
      - evaluate.md
      - glove.md
      - scale.md
      - sizing.md
      - command-line.md
      - Python reference: api.md
      - Command reference: commands.md
      - benchmarks.md
      - architecture.md
