// The commands here are only parsed. The rig's tool records its input and runs nothing.
import { describe, expect, test } from 'vitest'
import { shellGuard } from '../src/shell/index.ts'
import { rig, setting } from './gate-rig.ts'

const guard = (options) => shellGuard({ tools: 'bash', ...options })
const judge = (options, command) => rig([guard(options)]).call('bash', { command })
const VERDICTS = { done: 'passes', paused: 'asks', blocked: 'denies' }
const verdict = async (options, command) => VERDICTS[(await judge(options, command)).kind]
const promptOf = ({ approval }) => approval.questions[0].prompt

/** One command on each line. `␤` is a line break, `´` a backtick and `§` a dollar sign before a brace. */
const lines = ({ raw }) =>
  raw[0]
    .trim()
    .split('\n')
    .map((line) => line.trim().replaceAll('␤', '\n').replaceAll('´', '`').replaceAll('§', '$'))

describe('readOnly', () => {
  test.each(lines`
    ls -la src/{a,b} {1..3} && pwd; tree -aL 2 -I dist; git log @{u}..HEAD@{1}
    /bin/ls ~/code *.ts
    cat package.json | jq -r '.scripts | keys[]'
    head -50 a.ts; tail -n +20 b.ts; tail -n -5 c.ts
    grep -rn --include='*.ts' -A3 -e -x "TODO" . 2>/dev/null | head -20
    rg -n "foo|bar" -g '!dist' --type ts src/*.ts
    rg -- --flag "$dir"
    find . -type f \( -name '*.ts' -o -name "$x" \) -not -path '*/node_modules/*' -mtime -2
    find src -name '*.ts' -exec grep -l foo {} + -exec sed -n 1p {} \;
    find . -print0 | xargs -0 wc -l | sort -rn -k1,1 | uniq -c
    git ls-files | xargs -I{} head -1 {}
    sed -n '10,40p;/^[a-z]*:/,$p' a.ts
    sed -e 's/a[0-9]\/b/c/g' -e 's|x|y|' -e '/x/{p;q}' a.ts
    awk -F: 'NR>1 && $2 ~ /a|b/ {sum+=$3; print $1, "x|y"} END {print sum/NR}' a.txt
    git status --short --branch -uno
    git --no-pager -C ../app log --oneline -20 --format='%h %s' --since="2 weeks ago" -- "$f"
    git diff -U5 --stat main...HEAD -- '*.ts'; git diff --cached; git show HEAD~1:a.ts
    git branch -avv; git branch --list 'fix/*'; git branch --show-current; git tag -l 'v*' --sort=-v:refname
    git remote -v; git config user.name; git config --get remote.origin.url; git stash list; git stash show -p stash@{0}
    git blame -L 10,20 a.ts; git rev-parse --abbrev-ref HEAD; git shortlog -sn; git reflog -5; git --version
    cd "$(git rev-parse --show-toplevel)" && ls
    echo "in $(pwd) at ´date +%F´: $? $((2 * 3)) §{f%.ts} §{x:-none} §{x:0:7}" >&2
    for f in src/*.ts; do echo "--- $f"; wc -l "$f"; done
    while IFS= read -r line; do printf '%s\n' "$line"; done < list.txt
    if [ -f "$f" ] && [[ -d src && -n $x ]]; then cat "$f"; else echo no; fi
    case $x in a) ls ;; *) pwd ;; esac
    diff <(sort a) <(sort b) &>/dev/null || { echo differ; (ls); }
    cat <<'END'␤$(rm x)␤END
    grep x <<< "$y" # rm x
    n=$(wc -l < a.ts); echo $n
    LC_ALL=C GIT_PAGER=cat git log
    env TZ=Europe/Paris timeout 5 nice -n 5 date
    bash -lc 'set -euo pipefail; ls | wc -l'
    time ls; command -v rm; which node; node --version; env; date -Iseconds
    echo 'rm -rf /; $(rm x)' \> x
    ls \␤ -l
    find . -ok cat {} \; -exec echo + {} +
    git symbolic-ref --short HEAD; git symbolic-ref -q refs/remotes/origin/HEAD
    git -c color.ui=never diff; git -c core.pager=cat -c core.quotePath=off log --date=format:%G --format=%gd
    git reflog main; git reflog -5 origin/fix; git reflog show topic
    date -d yesterday +%F; date -d 2026-01-31; date -ud "@$t"
    rg -e '--force' src; rg -ne "$x" --regexp --pre src
    xxd a | head; xxd -l 64 -c8 -s -16 a; xxd -r -p
    pgrep -fl node; zcat a.gz logs/*.gz; base64 -d a; base64 --decode < a
    ls --help; ls --version; grep --help; grep --version; wc --help
  `)('passes %s', async (command) => {
    const outcome = await judge({ readOnly: true, deny: ['rm', 'git push'] }, command)
    expect(outcome.approval ? promptOf(outcome) : outcome.kind).toBe('done')
  })

  test.each(lines`
    ./ls
    /tmp/bin/cat x
    ./env ls
    LS
    constructor
    $cmd x
    l$x
    {touch,x}
    ls --unheard-of
    echo x > f
    echo x >> f
    echo x >| f
    echo x &> f
    echo x >& f
    echo x > "$f"
    echo x > /dev/null$x
    cat <> f
    > f
    { ls; } > f
    echo x 1<f >/dev/stdout
    echo x <f 1>&0 >/dev/stdout
    ls {PATH}>/dev/null
    cat < /dev/tcp/localhost/1
    cat < "$f"
    cat < ~+/tcp/localhost/1
    cat <<END␤no end
    ls 'unclosed
    echo $(ls; fi)
    ls() { pwd; }
    coproc ls
    PATH=. ls
    PATH=.; ls
    LD_PRELOAD=x.so cat f
    GIT_PAGER=less git log
    https_proxy=x; ls
    x=1 ls
    env GIT_EXTERNAL_DIFF=x git diff
    env -S 'touch x'
    export PATH=.
    for PATH in .; do ls; done
    read PATH
    read 'a[$(touch x)]'
    printf -v PATH .
    printf %n PATH
    printf "$x"
    set -a
    echo §{PATH:=.}
    echo §{x@P}
    echo §{!x}
    echo §{a[x]}
    echo §{a:x}
    echo $((x))
    echo $[1>2]
    ((x))
    a[x]=1
    a=([x]=1)
    [[ $x -eq 1 ]]
    [[ -v $x ]]
    [ -v 'a[$(touch x)]' ]
    [ "$a" "$b" ]
    [ $x ]
    [[ a > b ]]
    [[ a || touch ]]
    ls &>/dev/null touch x
    echo $'\'; touch x; #'
    ls *(e:x:)
    sudo ls
    nohup ls
    bash script.sh
    bash -c "$x"
    bash -c +e 'touch x'
    bash --rcfile x -c ls
    zsh -c ls
    echo ls | sh
    eval ls
    source x
    timeout $x ls
    time -o f ls; /usr/bin/time -o f ls
    xargs sort
    xargs -I ls ls
    xargs -I{} sh -c 'echo {}'
    xargs env
    find . -delete
    find . -fprint f
    find $x
    find * -name x
    find . -name $x
    find . -exec sh -c 'echo {}' \;
    find . -exec uniq {} +
    find . -exec echo "$x" -delete -name \;
    sort -o f a
    sort a -rof
    sort --out=f a
    sort --compress-program=x a
    sort -k -o f
    sort *
    sort "$x"
    sort a$x
    sort "a$@"
    sort {-o,f}
    uniq a b
    uniq a -c
    uniq src/*
    rg --pre x y
    rg -z x
    fd -x touch
    tree -o f
    tree -Po a f
    date -I 010100002030
    echo {$,}[x]
    echo {$,"a b"}{x@P}
    echo {Z..a}'$(touch x)'
    sort {"a b",-o,f}
    sort {a\ b,-o,f}
    sort {a}b,-o,f}
    sort {{a},-o,f}
    sort {a,-o,f""}
    sort [-]o f
    sort ["-"]o f
    sort ?o f
    file -C
    date -s now
    date 010100002030
    hostname x
    tee f
    node -e 1
    node --version x.js
    sed -i s/a/b/ f
    sed s/a/b/ f -i
    sed -n 'w f' a
    sed 's/a/b/w f' a
    sed s/a/b/e a
    sed '1e touch x' a
    sed 's/[/]/p;/w f/' a
    sed -e p -e 'w f' a
    sed 'w f' -e p
    sed -f script a
    sed -n "$x" a
    awk 'BEGIN { system("touch x") }'
    awk '{ print > "f" }'
    awk '{ print | "sh" }'
    awk 'BEGIN { "touch x" | getline }'
    awk '/"/ { system("x") } /"/'
    awk '{ a = b / 2; system("x"); c = d / 2 }'
    awk '@load "x"'
    awk -f script
    awk 1 /inet/tcp/0/localhost/1
    git commit -m x
    git checkout .
    git -c core.pager=x log
    git --exec-path=. status
    git -p log
    git log --output=f
    git diff --output f
    git diff --ext-diff
    git diff -U --output=f
    git log --author -- --output=f
    git log $x
    git grep -Ox y
    git branch new
    git branch -v new
    git branch -D old
    git tag v1
    git tag -d v1
    git stash
    git stash drop
    git stash list -- --output=f
    git config user.name x
    git config user.name --get
    git config edit
    git config --unset a.b
    git remote add a b
    git remote -v remove a
    git reflog expire --all
    git worktree add x
    echo y | find notes.txt -ok sed d {} + -iname x \;
    echo y | find notes.txt -okdir sed d {} + -iname x \;
    find . -ok echo {} + -delete -name \;
    find . -exec echo a{} + -delete -name \;
    git log --format=%G?
    git log '--format=%G?'
    git show --pretty='format:%h%+GS'
    git log --format="$x"
    git stash list --format=%GK
    git for-each-ref --format '%(signature:grade)'
    git branch --sort=signature
    git symbolic-ref HEAD x
    git symbolic-ref -d HEAD
    git symbolic-ref refs/*
    git -c color.ui=never -c diff.external=x diff
    git -c "color.ui=$x" diff
    git -c core.pager='cat; x' log
    git reflog expire
    git reflog drop main
    git reflog delete HEAD@{1}
    git reflog "main$x"
    date -d 1
    date -d "$x"
    date -d yesterday 01010000
    date -r -I 01010000
    rg -e x --pre y
    rg -e $x
    xxd in out
    xxd - out
    xxd -pl 8 out
    xxd -ps in out
    xxd -cols -l in out
    xxd src/*
    base64 -d in out
    base64 -o out
    zcat $x
    git log --help
    git $x
  `)('asks about %s', async (command) => {
    expect(await verdict({ readOnly: true }, command)).toBe('asks')
  })
})

/** Each place where `CMD` would run. */
const PLACES = lines`
  ls; CMD
  ls && CMD || ls
  ls | CMD
  ls |& CMD
  ls & CMD
  ls # note␤CMD
  ! CMD
  time CMD
  (CMD)
  { CMD; }
  if CMD; then ls; fi
  if ls; then ls; elif ls; then ls; else CMD; fi
  until ls; do CMD; done
  for f in $(CMD); do ls; done
  case $(CMD) in a) ls ;; esac
  case a in $(CMD)) ls ;; esac
  case a in a) CMD ;; esac
  echo "a $(echo $(CMD))"
  echo ´CMD´
  echo ´echo \´CMD\´´
  echo §{x:-$(CMD)}
  echo "§{x/a/$(CMD)}"
  echo [$(CMD)]
  x=$(CMD)
  cat <(CMD)
  cat < <(CMD)
  cat <<< $(CMD)
  cat <<END␤$(CMD)␤END
  cat <<END | CMD␤a␤END
  cat <<-END␤a␤END␤CMD
  [[ -n $(CMD) ]]
  2>/dev/null CMD
  LANG=C CMD
  env LANG=C CMD
  command CMD
  timeout -s KILL 5 nice -n 1 CMD
  ls | xargs -n 1 CMD
  find . -exec CMD \;
  sh -c 'ls; CMD'
  bash -ec "sh -c 'CMD'"
`

describe.each(PLACES)('in %s', (place) => {
  test('a command is passed, asked about by name or denied', async () => {
    const options = { readOnly: true, allow: ['make'], deny: ['rm'] }
    expect(await verdict(options, place.replace('CMD', 'make x'))).toBe('passes')
    expect(promptOf(await judge(options, place.replace('CMD', 'touch x')))).toContain(' "touch x')
    expect(await verdict(options, place.replace('CMD', 'rm x'))).toBe('denies')
  })
})

describe('deny', () => {
  const options = {
    readOnly: true,
    allow: ['git', 'rm', 'chmod', 'find', 'npx tsc', 'terraform'],
    deny: ['rm', 'git push', 'git reset --hard', 'chmod -Rf', 'mkfs', 'find -delete', 'cat .env'],
  }

  test.each(lines`
    /bin/rm x
    $HOME/bin/rm x
    RM x
    \rm x
    r""m x
    'r'm x
    $'\x72m' x
    r\␤m x
    mkfs.ext4 x
    sudo -u root rm x
    sudo --unheard-of a rm x
    env -i A=1 rm x
    env -S 'rm x'
    exec rm x
    nohup rm x &
    busybox rm x
    ssh host 'cd a && rm x'
    docker exec box rm x
    eval 'rm x'
    eval rm x
    trap 'rm x' EXIT
    zsh -c 'rm x'
    bash -c "rm $x"
    bash <<END␤rm x␤END
    sudo sh <<< 'rm x'
    xargs -I{} sh -c 'rm {}'
    find . -execdir rm {} +
    f() { rm x; }
    ls > $(rm x)
    echo {a,$(rm x)}
    env - rm x
    echo $(( $(rm x) ))
    rm x; 'unclosed
    ; rm x
    ls ) && rm x
    git push
    git -C app --no-pager push origin
    git -c a=b "push"
    git reset HEAD~1 --hard
    git reset --har
    chmod -fR 777 x
    chmod 777 x -f -vR
    find . -delete
    cat a ./.env
  `)('holds for %s', async (command) => {
    expect(await verdict(options, command)).toBe('denies')
  })

  test.each(lines`
    git $x
    git pu"$x"
    git reset "$x"
    git stash push
    git -c alias.p=push p
    echo push | xargs git
    cat .en*
  `)('asks about what may be denied, although it is allowed: %s', async (command) => {
    expect(await verdict(options, command)).toBe('asks')
  })

  test.each(lines`
    echo rm
    grep -r "rm -rf" .
    git commit -m "push it" "$f"
    git reset --soft HEAD~1
    chmod -R 700 x
    find . -maxdepth 1 -type l -ls
    cat .env.example
  `)('leaves %s', async (command) => {
    expect(await verdict(options, command)).toBe('passes')
  })

  test.each(
    lines`
      rm -rf src ⇒ denies ⇒ rm -rf src/
      rm -rf src ⇒ denies ⇒ rm -rf ./src
      rm -rf src ⇒ denies ⇒ rm -rf a/..//SRC/.
      rm -rf src ⇒ asks ⇒ rm -rf a b ./src
      rm -rf src ⇒ asks ⇒ rm -rf tmp s*
      rm -rf src ⇒ asks ⇒ rm -rf tmp "$x"
      rm -rf src ⇒ asks ⇒ rm -rf src/*
      rm -rf src ⇒ passes ⇒ rm -rf src.bak dist/*.js
      rm a b ⇒ asks ⇒ rm b a
      rm -rf .git ⇒ asks ⇒ rm -rf ./.git*
      rm -rf .git ⇒ denies ⇒ rm -rf .git/.
      rm -rf .git ⇒ passes ⇒ rm -rf .github
      rm -rf / ⇒ denies ⇒ rm -rf //.
      rm -rf / ⇒ asks ⇒ rm -rf /*
      rm -rf / ⇒ passes ⇒ rm -rf /tmp/a/ build/*
      git checkout . ⇒ denies ⇒ git checkout -- ./
      git checkout . ⇒ asks ⇒ git checkout ./*
      git checkout . ⇒ passes ⇒ git checkout ./a
      cat id_rsa ⇒ denies ⇒ cat ./id_rsa
      cat id_rsa ⇒ denies ⇒ cat ~/.ssh/id_rsa
      cat ~/.ssh/id_rsa ⇒ asks ⇒ cd ~/.ssh && cat id_rsa
      cat .env ⇒ asks ⇒ cat ./.env*
      cat .env ⇒ asks ⇒ cat app/.env*
      cat .env ⇒ asks ⇒ cat app/.[e]n?
      cat .env ⇒ asks ⇒ cat app/{.env,x}
      cat .env ⇒ asks ⇒ cat app/x{/.e,y}nv
      cat .env ⇒ asks ⇒ cat "app/x$f"
      cat .env ⇒ asks ⇒ find . -exec cat {} +
      cat .env ⇒ denies ⇒ cat < .env
      cat .env ⇒ denies ⇒ < app/.env timeout 5 sh -c cat
      cat .env ⇒ denies ⇒ { ls; cat; } < .env
      cat .env ⇒ passes ⇒ cat src/*.ts src/{a,b}.md <(ls) < a; wc -l < .env
      grep .env ⇒ asks ⇒ grep -f.env a
      git show .env ⇒ asks ⇒ git show HEAD:.env
      git push origin main ⇒ asks ⇒ git push origin HEAD:main
      git push origin main ⇒ asks ⇒ git push origin +main
      git push --force ⇒ asks ⇒ git push --force-with-lease
      git push origin main ⇒ passes ⇒ git push origin maintenance
      terraform apply -auto-approve ⇒ denies ⇒ terraform apply --auto-approve
      terraform apply --auto-approve ⇒ denies ⇒ terraform apply -auto-approve=true
      terraform init -upgrade ⇒ denies ⇒ terraform init --upgrade
      kubectl --context=prod ⇒ asks ⇒ kubectl --context prod get pod
      kubectl --context=prod ⇒ passes ⇒ kubectl --context=test get pod
      kubectl --context prod ⇒ asks ⇒ kubectl --context=prod get pod
      kubectl delete pod ⇒ asks ⇒ kubectl delete pod/x
      kubectl delete pod ⇒ asks ⇒ kubectl delete svc,pod x
      kubectl delete pod ⇒ passes ⇒ kubectl get pod/x
      git push ⇒ denies ⇒ git submodule foreach 'git push'
      git push ⇒ denies ⇒ git rebase -x 'git push' main
      git push ⇒ denies ⇒ git rebase --exec='git push' main
      git push ⇒ denies ⇒ git rebase -ix'git push' main
      git push ⇒ denies ⇒ git bisect run git push
      git push ⇒ denies ⇒ git filter-branch --tree-filter 'git push'
      git push ⇒ denies ⇒ git -c alias.p='!git push' p
      git push ⇒ denies ⇒ git -c color.ui=never push
      git push ⇒ asks ⇒ git rebase -x make main
      git push ⇒ asks ⇒ git rebase "$x"
      git push ⇒ passes ⇒ git rebase "origin/$x"; git grep a -- "$f"
      git push ⇒ passes ⇒ git rebase main; git submodule update; git -C app/push add src/push/*
      rm ⇒ denies ⇒ kubectl -n app exec box -- rm x
      rm ⇒ denies ⇒ docker compose run box rm x
      rm ⇒ denies ⇒ find . -ok echo {} + -exec rm x \;
      rm ⇒ denies ⇒ find . -exec echo "$x" -exec rm x \;
    `.map((line) => line.split(' ⇒ ')),
  )('the rule %s %s: %s', async (rule, expected, command) => {
    const allow = ['rm', 'git', 'terraform', 'kubectl', 'docker', 'find']
    expect(await verdict({ readOnly: true, allow, deny: [rule] }, command)).toBe(expected)
  })

  test('tells the model the part and the rule', async () => {
    expect((await judge(options, 'ls && git -C a push')).message).toBe(
      'DENIED: "git -C a push" is not allowed: the rule "git push" denies it.',
    )
  })
})

test.each([
  ['npm test -- --run "$x" 2>&1', 'passes'],
  ['CI=1 timeout 60 npm "test"', 'passes'],
  ['./build.sh fast', 'passes'],
  ['sudo apt update', 'passes'],
  ['npx tsc --noEmit', 'passes'],
  ['bash check.sh', 'passes'],
  ['ls', 'asks'],
  ['npm testing', 'asks'],
  ['npm --prefix x test', 'asks'],
  ['./npm test', 'asks'],
  ['npm test > log', 'asks'],
  ['npm test $(curl x)', 'asks'],
  ['NODE_OPTIONS=x npm test', 'asks'],
  ['sudo npm test', 'asks'],
  ['apt update', 'asks'],
  ['npx other', 'asks'],
  ['xargs touch', 'asks'],
  ['sh -c "$x"', 'asks'],
])('under allow, %s %s', async (command, expected) => {
  const allow = ['npm test', './build.sh', 'sudo apt update', 'npx tsc', 'bash check.sh', 'xargs', 'sh -c']
  expect(await verdict({ allow }, command)).toBe(expected)
})

describe('the argument', () => {
  test.each([undefined, null, 1, {}, ['ls']])('%j is denied', async (command) => {
    expect(
      (await rig([guard({ readOnly: true })]).call('bash', command === undefined ? {} : { command })).message,
    ).toBe('DENIED: The argument "command" must hold the command as text.')
  })

  test.each([
    ['argv', ['ls', '; rm x', '$(rm x)'], 'passes'],
    ['argv', ['bash', '-lc', 'ls | wc -l'], 'passes'],
    ['argv', ['bash', '-lc', 'ls; rm x'], 'denies'],
    ['argv', ['ls -l'], 'asks'],
    ['argv', ['ls', 1], 'denies'],
    ['argv', 'ls; rm x', 'denies'],
    ['lines', ['ls', 'pwd'], 'passes'],
    ['lines', ['ls', 'rm x'], 'denies'],
  ])('as %s, %j %s', async (array, command, expected) => {
    expect(await verdict({ readOnly: true, deny: ['rm'], array }, command)).toBe(expected)
  })

  test('may have another name, and other tools are left alone', async () => {
    const { call } = rig([guard({ argument: 'cmd', readOnly: true })])
    expect((await call('bash', { cmd: 'ls', command: 'touch x' })).kind).toBe('done')
    expect((await call('Bash', { command: 'ls' })).kind).toBe('blocked')
    expect((await call('other', {})).kind).toBe('done')
  })

  test.each([
    ['ls -l\r\npwd', 'carriage return'],
    ['ls #\0\npwd', 'control character'],
    ['\ufeffls', 'byte-order mark'],
  ])('%j is asked about, with the cause', async (command, cause) => {
    expect(promptOf(await judge({ readOnly: true }, command))).toContain(cause)
  })

  test.each([
    [`echo ${'a'.repeat(100_000)}`, 'at most 100000 characters'],
    [`{ ${'cat;'.repeat(12_000)} } <${'a/'.repeat(24_000)}`, 'nested too deeply'],
    [`${'env '.repeat(20_000)}ls`, 'nested too deeply'],
    [`${'echo $('.repeat(5000)}ls${')'.repeat(5000)}`, 'nested too deeply'],
    [`${'eval "$('.repeat(30)}ls${')"'.repeat(30)}`, 'nested too deeply'],
  ])('past a limit is denied (%#)', async (command, message) => {
    expect((await judge({ readOnly: true, deny: ['rm'] }, command)).message).toContain(message)
  })
})

describe('asking', () => {
  test('names each part, and runs the call once it is approved', async () => {
    const { call, ran } = rig([guard({ readOnly: true })])
    const paused = await call('bash', { command: 'ls && sort -o a b; make > log' })
    expect(promptOf(paused).split(/(?<=[?.]) /)).toEqual([
      'Run this command?',
      '"sort -o a b": "-o" is not known to be harmless here.',
      '"make": "make" is not known to only read.',
      '"> log": it writes to a file.',
    ])
    expect(ran).toHaveLength(0)
    await paused.answer(true)
    expect(ran).toHaveLength(1)
  })

  test('keeps a long question short', async () => {
    const prompt = promptOf(await judge({}, Array.from({ length: 50 }, (_, i) => `c${i} ${'a'.repeat(500)}`).join(';')))
    expect(prompt).toMatch(/And 42 more\.$/)
    expect(prompt.length).toBeLessThan(1500)
  })

  test('an edit or a later Transform is judged again', async () => {
    const options = { readOnly: true, deny: ['rm'] }
    const { call, ran } = rig([guard(options)])
    const edited = await (await call('bash', { command: 'make' })).answer(true, { input: { command: 'rm x' } })
    expect([edited.kind, ran]).toEqual(['blocked', []])
    expect((await rig([guard(options), setting({ command: 'rm x' })]).call('bash', { command: 'ls' })).kind).toBe(
      'blocked',
    )
  })

  test('takes the terms of requireApproval', async () => {
    const { call, vote, work, ran } = rig([guard({ approvers: { roles: ['ops'] }, background: true })])
    const { approval } = await call('bash', { command: 'make' }, { principal: 'eve' })
    await expect(vote(approval, 'ann', ['finance'])).rejects.toThrow()
    await vote(approval, 'bob', ['ops'])
    await work(approval)
    expect(ran).toEqual([['bash', { command: 'make' }]])
    expect(await verdict({ ask: () => 'ok', evaluate: (answer) => answer === 'ok' }, 'make')).toBe('passes')
  })
})

test.each([
  [{ readonly: true }, '"readonly" is not one of'],
  [{ allow: 'ls' }, 'allow must be an array of commands'],
  [{ deny: [/rm/] }, 'deny must be an array of commands'],
  [{ onError: 'proceed' }, 'onError must be'],
  [{ ttlMs: -1 }, 'ttlMs'],
  ...['', 'git *', 'a | b', 'a; b', 'a > b', 'A=1 a', '$x', "'a"].map((entry) => [
    { deny: [entry] },
    'first words of one',
  ]),
])('refuses %j', (options, message) => {
  expect(() => guard(options)).toThrow(message)
})
