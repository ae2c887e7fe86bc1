- id: atlasbake-check
  name: atlasbake check
  description: Checks textures and models as atlasbake.json says. It needs atlasbake on the PATH.
  entry: atlasbake check
  args: [--strict]
  language: system
  pass_filenames: false
  # A deleted file breaks references too, and pre-commit does not list those.
  always_run: true
