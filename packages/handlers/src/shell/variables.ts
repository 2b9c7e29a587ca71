// Which variables a line may set. Many, such as PATH, LD_PRELOAD and GIT_PAGER, choose what code a harmless program runs.

const SETTING =
  /^(?:(?:LANG|LC_[A-Z]+|TERM|COLUMNS|LINES|CI|NO_COLOR|FORCE_COLOR|NODE_ENV)=[\w.-]*|TZ=[\w/+-]*|(?:GIT_)?PAGER=(?:cat)?|IFS=)$/

/** `NAME=value` for a program's environment: language, time zone and the look of the output. */
export const isHarmlessSetting = (assignment: string): boolean => SETTING.test(assignment)

/** Lower-case names are by convention a script's own. Proxies, npm's settings and zsh's `path` break the convention. */
export const isScriptVariable = (name: string): boolean =>
  /^[a-z_][a-z\d_]*$/.test(name) && !/^npm_|_proxy$|^(?:f|cd|module_)?path$/.test(name)
