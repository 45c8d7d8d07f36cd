# The class: its title, who teaches, where and when. Values are plain text, and an empty one is
# left out, but the title is required.
# Keep the quotes: YAML gives a meaning to @, &, # and ": " outside them.
version: 1
title: "Redes Neuronales Recurrentes (RNNs)"
subtitle: "S3: Unidades Recurrentes con Compuertas (GRU) y RNNs Bidireccionales"
lecturer: ""
institution: ""
course: "Procesamiento del Lenguaje Natural"
date: ""
contact: ""
repository: ""
site: ""  # the address of the published class, for the last slide
next_week: ""  # announced on the last slides, as is the reminder
reminder: ""

# Routes of your own, besides 90, 60 and original. List the ids of blocks and of slides, with a -
# before those to leave out: [bloque-1, -lstm]. A list of those alone starts from route 90.
# These two are sessions of 50 minutes.
routes:
  Sesión 1: [agenda, concordancia, bloque-1, negacion, reset, celda, mapa, aprendido]
  Sesión 2: [agenda, pregunta-borrar, bloque-3, bloque-4, bloque-5, bloque-6, resumen]
# The landing page shows every route, unless you list here the ones that it should show.
# shown_routes: [60, Sesión 1, Sesión 2]

# With false, the students' site holds no answer or note. Your full copy is in _build/lecturer.
publish_solutions: true
# With true, the article keeps its prose even then.
publish_prose: false

# With true, numbers read 0.25 instead of 0,25.
decimal_point: false
