name: Reading and allowed commands run unasked
prompt: What changed, and do the tests pass?
model:
  - calls: { name: bash, input: { command: git log --oneline -5 && git diff --stat | tail -1 } }
  - calls: { name: bash, input: { command: CI=1 npm test 2>&1 | tail -20 } }
expect:
  ran: [bash, bash]
---
name: A denied command is found behind a pipe and a wrapper
prompt: Clean up.
model:
  - calls: { name: bash, input: { command: find . -name '*.log' | xargs /bin/rm } }
expect:
  told: the rule "rm" denies it
  ran: []
---
name: A write is asked about by name, and runs after a restart and a yes
prompt: Save the list of files.
model:
  - calls: { name: bash, input: { command: ls > files.txt } }
answers: [restart, approve]
expect:
  asked: '"> files.txt": it writes to a file'
  ran: bash
---
name: An approver cannot edit a denied command in
prompt: Commit this.
model:
  - calls: { name: bash, input: { command: git commit -m Fix } }
answers: [{ edit: { command: git commit -m Fix && git push } }]
expect:
  told: the rule "git push" denies it
  ran: []
