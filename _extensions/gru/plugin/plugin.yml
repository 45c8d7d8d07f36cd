name: GruLecture
script: wait.js
