// Rolls, as far as the systems build on them.

export class OperatorTerm {
  constructor({ operator }) {
    this.operator = operator;
    this.options = {};
  }

  toJSON() {
    return { operator: this.operator };
  }
}

export class DiceTerm {
  constructor({ number = 1, results = [] }) {
    Object.assign(this, { number, results, modifiers: [], options: {} });
  }

  roll() {
    const face = Math.ceil((1 - CONFIG.Dice.randomUniform()) * this.faces);
    const result = { result: face, active: true };
    this.results.push(result);
    return Promise.resolve(result);
  }

  _evaluateModifiers() {}

  toJSON() {
    return { kind: this.constructor.DENOMINATION, number: this.number, results: this.results };
  }
}

export class StringTerm {}

function termOf({ operator, kind, ...data }) {
  return operator ? new OperatorTerm({ operator }) : new CONFIG.Dice.terms[kind](data);
}

export class Roll {
  constructor(formula = "", data = {}, options = {}) {
    Object.assign(this, { data, options, _formula: formula, _dice: [] });
    this.terms = [...formula.matchAll(/(\+)|(\d+)d([a-z])/g)]
      .map(([, operator, number, kind]) => termOf({ operator, kind, number: Number(number) }));
  }

  static safeEval(sum) {
    return sum.split("+").reduce((total, part) => total + Number(part), 0);
  }

  static fromData({ formula, data, options, terms, total }) {
    const roll = new this(formula, data, options);
    return Object.assign(roll, { terms: terms.map(termOf), _total: total, _evaluated: true });
  }

  /** For plain numbers and numbered dice, each of which shows 1. */
  evaluate() {
    this._total = Roll.safeEval(this.formula.replaceAll(/d\d+/g, ""));
    return Promise.resolve(this);
  }

  toMessage(data) {
    return ChatMessage.create({ ...data, content: this.total, rolls: [this] });
  }

  get dice() {
    return this.terms.filter((term) => term instanceof DiceTerm);
  }

  get formula() {
    return this._formula;
  }

  get total() {
    return this._total;
  }

  toJSON() {
    const { options, formula, terms, total, _evaluated: evaluated } = this;
    return { class: this.constructor.name, options, formula, terms, total, evaluated };
  }
}
