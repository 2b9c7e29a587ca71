// Loads each library when it is first needed. Handlers are made synchronously, which rules out `import()`, and a
// bundler follows a plain `require` where it would not follow `createRequire`.
exports.loadPicomatch = () => require('picomatch')
exports.loadValidator = () => require('@cfworker/json-schema').Validator
