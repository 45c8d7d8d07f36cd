title: The GRU lecture
version: 4.0.0
quarto-required: ">=1.9"
contributes:
  formats:
    common:
      syntax-highlighting: a11y
      search: false  # or Quarto indexes each page, even with the site's search off
      code-copy: false
      citations-hover: false
      footnotes-hover: false
      crossrefs-hover: false
      html-math-method: katex  # filters/math.lua and browser/common/math.js keep it offline
      # No freeze and no cache: both miss a change to the package or to a YAML file.
      execute: {echo: false, daemon: false}
      filters:
        - {at: pre-ast, path: filters/lecture.lua}
        - filters/fields.lua
        - filters/figures.lua
        - filters/head.lua
        - {at: post-quarto, path: filters/highlight.lua}
        - {at: post-quarto, path: filters/video.lua}
        - {at: post-render, path: filters/math.lua}
        - {at: post-finalize, path: filters/last.lua}
    revealjs:
      width: 1920
      height: 1080
      margin: 0
      min-scale: 0.1
      max-scale: 4
      slide-number: c/t
      default-timing: 0  # turns on the speaker window's pacing; filters/timetable.lua times each slide
      menu: true
      help: false  # it is in English; the guide lists the keys
      chalkboard: true
      revealjs-plugins: [plugin]
      # A phone gets reveal's scroll view. Quarto passes on its options only if some `view` is set.
      view: slides
      scroll-view: {activation-width: 600, layout: full, snap: proximity, progress: false}
      auto-stretch: false  # it cannot see into a slide's body, so filters/layout.lua does the same
      code-line-numbers: false
      # A plain matplotlib cell then fills the slide's width, with text as large as the built-in figures'.
      fig-width: 8
      fig-height: 3
      fig-format: retina
      fig-dpi: 110
      link-citations: false
      template-partials: [title-slide.html]
      title-slide-attributes:
        # From gru_lecture/figures/accents.py. Unescaped, Pandoc would make one dash of the two.
        data-background-color: var(\-\-cover)
    # Every page but the deck. Bootstrap is left out: its scripts fail from file://.
    html:
      minimal: true
      theme: none
      document-css: false
      anchor-sections: false
      section-divs: true
      tabsets: true
      filters: [{at: post-render, path: filters/tables.lua}]
      template-partials: [title-block.html]
      include-after-body: {text: </main>}  # title-block.html opens it
