// Finds what a newer declaration has removed or narrowed. Assignability cannot tell: it objects to a union that has grown.
// TypeScript 7 has no stable API for asking about types, so this uses 6.
import ts from 'typescript-6'

/** Whether a user's program makes values of a type, or is given them. */
type Flow = 'made' | 'given'

interface Place {
  readonly path: string
  readonly flow: Flow
}

const inside = (place: Place, step: string): Place => ({ ...place, path: place.path + step })
const opposite = (flow: Flow): Flow => (flow === 'made' ? 'given' : 'made')
const alternatives = (type: ts.Type): readonly ts.Type[] => (type.isUnion() ? type.types : [type])
const is = (type: ts.Type, flags: ts.TypeFlags): boolean => (type.flags & flags) !== 0
const isOptional = (member: ts.Symbol): boolean => (member.flags & ts.SymbolFlags.Optional) !== 0

/** A report says so in a comment above the declaration. */
const isPromised = ({ declarations = [] }: ts.Symbol): boolean =>
  !declarations.some((node) => node.getFullText().slice(0, node.getLeadingTriviaWidth()).includes('// @internal'))

export class Comparison {
  readonly #checker: ts.TypeChecker
  readonly #madeByReins: readonly string[]
  /** What each pair came to. A pair that is still being compared counts as sound, which ends recursion. */
  readonly #known = { made: new Map<ts.Type, Map<ts.Type, string[]>>(), given: new Map() }

  /** Programs only pass on values of the types in `madeByReins`, so those may gain members. */
  constructor(checker: ts.TypeChecker, madeByReins: readonly string[]) {
    this.#checker = checker
    this.#madeByReins = madeByReins
  }

  /** For a module or a namespace. */
  exports(before: ts.Symbol, after: ts.Symbol, path: string): string[] {
    const checker = this.#checker
    const target = (name: ts.Symbol) => (name.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(name) : name)
    const promised = checker.getExportsOfModule(before).filter((exported) => isPromised(target(exported)))
    return promised.flatMap((exported) => {
      const place = { path: `${path}.${exported.name}`, flow: 'given' } as const
      const found = checker.tryGetMemberInModuleExports(exported.name, after)
      if (!found) return [`${place.path} is gone`]
      const [was, now] = [target(exported), target(found)]
      if (was.flags & ts.SymbolFlags.Module) return this.exports(was, now, place.path)
      const kinds = [
        { flags: ts.SymbolFlags.Value, typeOf: checker.getTypeOfSymbol },
        { flags: ts.SymbolFlags.Type, typeOf: checker.getDeclaredTypeOfSymbol },
      ].filter(({ flags }) => was.flags & flags)
      return kinds.flatMap(({ flags, typeOf }) =>
        now.flags & flags ? this.#types(typeOf(was), typeOf(now), place) : [`${place.path} is another kind of thing`],
      )
    })
  }

  #types(was: ts.Type, now: ts.Type, place: Place): string[] {
    if (was === now) return []
    // A type that has become generic is still named without arguments.
    const fallback = now.isTypeParameter() && !was.isTypeParameter() ? now.getDefault() : undefined
    if (fallback) return this.#types(was, fallback, place)
    const byNewer: Map<ts.Type, string[]> = this.#known[place.flow].get(was) ?? new Map()
    this.#known[place.flow].set(was, byNewer)
    const known = byNewer.get(now)
    if (known) return known
    byNewer.set(now, [])
    const breaks = was.isUnion() || now.isUnion() ? this.#unions(was, now, place) : this.#single(was, now, place)
    byNewer.set(now, breaks)
    return breaks
  }

  #unions(was: ts.Type, now: ts.Type, place: Place): string[] {
    const canBeAbsent = (type: ts.Type) =>
      alternatives(type).some((each) => is(each, ts.TypeFlags.Undefined | ts.TypeFlags.Null | ts.TypeFlags.Unknown))
    if (place.flow === 'given' && canBeAbsent(now) && !canBeAbsent(was)) return [`${place.path} may now be absent`]
    return alternatives(was).flatMap((old) => {
      const tries = alternatives(now).map((each) => this.#types(old, each, place))
      if (tries.some((breaks) => breaks.length === 0)) return []
      if (place.flow === 'given' && is(old, ts.TypeFlags.Undefined)) return []
      const namesake = alternatives(now).findIndex((each) => old.symbol && each.symbol?.name === old.symbol.name)
      return tries[namesake] ?? [`${place.path} can no longer be ${this.#checker.typeToString(old)}`]
    })
  }

  #single(was: ts.Type, now: ts.Type, place: Place): string[] {
    const checker = this.#checker
    const [before, after] = [checker.typeToString(was), checker.typeToString(now)]
    const changed = [`${place.path} was ${before} and is ${after}`]
    // A type that depends on a type parameter has no members to compare.
    if (is(was, ts.TypeFlags.Instantiable) || is(now, ts.TypeFlags.Instantiable)) return before === after ? [] : changed
    const structured = ts.TypeFlags.Object | ts.TypeFlags.Intersection
    if (!is(was, structured) || !is(now, structured)) {
      const [from, to] = place.flow === 'made' ? [was, now] : [now, was]
      return checker.isTypeAssignableTo(from, to) && !is(now, ts.TypeFlags.Never) ? [] : changed
    }
    // Two uses of one generic type, such as Promise, differ only in their arguments.
    const [old, fresh] = [was as ts.TypeReference, now as ts.TypeReference]
    if (old.target && old.target === fresh.target && old.typeArguments) {
      const newer = checker.getTypeArguments(fresh)
      return checker.getTypeArguments(old).flatMap((each, at) => this.#types(each, newer[at] as ts.Type, place))
    }
    if (checker.isArrayType(was) && checker.isArrayType(now)) {
      const isLoosened = place.flow === 'made' ? now.symbol.name === 'ReadonlyArray' : now.symbol.name === 'Array'
      return isLoosened ? this.#indexes(was, now, place) : changed
    }
    return [...this.#members(was, now, place), ...this.#indexes(was, now, place), ...this.#calls(was, now, place)]
  }

  #members(was: ts.Type, now: ts.Type, given: Place): string[] {
    const checker = this.#checker
    const place = this.#madeByReins.includes(was.symbol?.name) ? { ...given, flow: 'given' as const } : given
    const newer = new Map(checker.getPropertiesOfType(now).map((member) => [member.escapedName, member]))
    const breaks = checker.getPropertiesOfType(was).flatMap((old) => {
      const at = inside(place, `.${old.name}`)
      const member = newer.get(old.escapedName)
      newer.delete(old.escapedName)
      if (!isPromised(old)) return []
      if (!member) return [`${at.path} is gone`]
      if (place.flow === 'made' && isOptional(old) && !isOptional(member)) return [`${at.path} is now required`]
      return this.#types(checker.getTypeOfSymbol(old), checker.getTypeOfSymbol(member), at)
    })
    const required = place.flow === 'made' ? [...newer.values()].filter((member) => !isOptional(member)) : []
    return [...breaks, ...required.map(({ name }) => `${place.path}.${name} is now required`)]
  }

  #indexes(was: ts.Type, now: ts.Type, place: Place): string[] {
    const newer = this.#checker.getIndexInfosOfType(now)
    return this.#checker.getIndexInfosOfType(was).flatMap(({ keyType, type }) => {
      const index = newer.find((each) => each.keyType === keyType)
      return index ? this.#types(type, index.type, inside(place, '[]')) : [`${place.path} has lost its index`]
    })
  }

  /** Each overload needs one that stands for it. */
  #calls(was: ts.Type, now: ts.Type, place: Place): string[] {
    return [ts.SignatureKind.Call, ts.SignatureKind.Construct].flatMap((kind) =>
      this.#checker.getSignaturesOfType(was, kind).flatMap((old) => {
        const tries = this.#checker.getSignaturesOfType(now, kind).map((each) => this.#call(old, each, place))
        return tries.find((breaks) => breaks.length === 0) ?? tries[0] ?? [`${place.path} can no longer be called`]
      }),
    )
  }

  #call(was: ts.Signature, now: ts.Signature, place: Place): string[] {
    const checker = this.#checker
    const needed = ({ parameters }: ts.Signature): number =>
      parameters.filter(({ valueDeclaration: node }) => {
        return node && ts.isParameter(node) && !node.questionToken && !node.dotDotDotToken
      }).length
    if (place.flow === 'given' && needed(now) > needed(was)) return [`${place.path} needs more arguments`]
    const parameters = was.parameters.flatMap((old, at) => {
      const parameter = now.parameters[at]
      const where = { path: `${place.path}(${old.name})`, flow: opposite(place.flow) }
      if (!parameter) return [`${where.path} is gone`]
      return this.#types(checker.getTypeOfSymbol(old), checker.getTypeOfSymbol(parameter), where)
    })
    const bounds = (was.typeParameters ?? []).flatMap((old, at) => {
      const [before, after] = [old, now.typeParameters?.[at]].map((each) => each?.getConstraint())
      const where = { path: `${place.path}<${old.symbol.name}>`, flow: 'made' } as const
      return after ? this.#types(before ?? checker.getUnknownType(), after, where) : []
    })
    return [...bounds, ...parameters, ...this.#types(was.getReturnType(), now.getReturnType(), inside(place, '()'))]
  }
}
