# Each slide id that a release has dropped, and the slide that now holds its subject.
a-mano: paso-a-paso
celda-lstm: lstm
comprobacion: diferencias
compuerta-aprendida: laboratorio-dentro
compuertas: etiquetado
conclusion: comparacion-justa
constructor: modelo-capas
defectos: pregunta-evidencia
ecuaciones: celda
evaluacion: entrenamiento
laboratorio-distractores: laboratorio
laboratorio-romper: laboratorio
memoria: gradiente
palabras: etiquetado
pregunta-parametros: gru-lstm
tiempos: velocidad
trampa-escribir: trampa
