quarto-required: ">=1.9"

project:
  type: website
  # Only what students may have comes here. Once it is checked, it fills _site and _build/lecturer.
  output-dir: _build/site
  pre-render: _hook.py before
  post-render: _hook.py after
  render:
    - slides/index.qmd  # first: the other pages are built from its slides
    - apuntes.qmd
    - formulario.qmd
    - index.qmd
    - guia.qmd

metadata-files: [_extensions/gru/project.yml]  # what keeps private things private

website:
  search: false  # it needs fetch(), which fails from file://

brand: false  # gru-lecture applies _brand.yml itself; Quarto would fetch its fonts too
lang: es
bibliography: slides/references.bib
