# For every page of the site, in any format. _quarto.yml includes this file.
project:
  # A pattern of the lecturer's with no leading slash would match in these too.
  resources: ["!/_build/**", "!/_site/**", "!/_backups/**", "!/[Dd]atos/**", "!/[Pp]rivado/**", "!/[Ee]ntregas*/**"]
filters:
  - {at: post-ast, path: _extensions/gru/filters/any-format.lua}
  - {at: post-finalize, path: _extensions/gru/filters/last.lua}
