site_name: Firth
site_description: Word vectors from your own text, by counting
theme:
  name: readthedocs
  highlightjs: false
  navigation_depth: 2
extra_css: [site.css]
validation:
  anchors: warn
  omitted_files: warn
nav:
  - Start:
      - index.md
      - gensim.md
      - guide.md
  - Tasks:
      - files.md
      - formats.md
      - small.md
      - recipe.md
      - asking.md
      - lines.md
      - frequency.md
      - compare.md
      - measure.md
      - speeches.md
      - units.md
      - study.md
      - documents.md
      - evaluate.md
      - glove.md
      - scale.md
      - sizing.md
      - command-line.md
  - Reference:
      - Python reference: api.md
      - Command reference: commands.md
      - benchmarks.md
      - architecture.md
