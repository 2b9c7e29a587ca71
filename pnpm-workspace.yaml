packages:
  - packages/*
  - apps/*
  - tests/*
  - tooling

allowBuilds:
  msw: false

permissions:
  ai:
    skills: false
