packages:
  - packages/*
  - apps/*
  - tooling

allowBuilds:
  msw: false

permissions:
  ai:
    skills: false
