- id: atlasbake-check
  name: atlasbake check
  description: Checks textures and models as atlasbake.json says.
  entry: src/packaging/hook.py check
  args: [--strict]
  language: script
  pass_filenames: false
  # A deleted file breaks references too, and pre-commit does not list those.
  always_run: true
