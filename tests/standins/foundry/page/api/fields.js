// Data models: each field casts what it is given, and a key that no field declares is dropped.

import { clone, deepClone } from "../core/utils.js";

class Field {
  constructor(options = {}) {
    this.options = options;
  }

  clean(value, options) {
    const { initial = this.empty } = this.options;
    if (value === undefined) value = typeof initial === "function" ? initial() : deepClone(initial);
    return value === null || value === undefined ? value : this.cast(value, options);
  }

  cast(value) {
    return value;
  }
}

class NumberField extends Field {
  empty = null;

  cast(value) {
    if (value === "") return null;
    if (Number.isNaN(Number(value))) {
      throw new Error(`Validation failed: ${value} must be a number`);
    }
    return this.options.integer ? Math.round(value) : Number(value);
  }
}

class StringField extends Field {
  empty = "";
  cast = (value) => String(value).trim();
}

class BooleanField extends Field {
  empty = false;
  cast = (value) => typeof value === "string" ? value === "true" : Boolean(value);
}

class ObjectField extends Field {
  empty = {};
}

class ArrayField extends Field {
  empty = [];

  constructor(element, options) {
    super(options);
    this.cast = (list) => Object.values(list).map((each) => element.clean(each));
  }
}

class TypedObjectField extends ObjectField {
  constructor(element, options) {
    super(options);
    this.cast = (object, options) =>
      Object.fromEntries(
        Object.entries(object).map(([k, each]) => [k, element.clean(each, options)]),
      );
  }
}

class SchemaField extends ObjectField {
  constructor(fields, options) {
    super(options);
    this.fields = fields;
  }

  /** With `partial`, as for an update, what is absent stays absent. */
  cast(object, options) {
    const declared = Object.entries(this.fields).filter(([key]) =>
      !options?.partial || key in object
    );
    return Object.fromEntries(
      declared.map(([key, field]) => [key, field.clean(object[key], options)]),
    );
  }
}

export const fields = {
  ArrayField,
  BooleanField,
  HTMLField: StringField,
  NumberField,
  ObjectField,
  SchemaField,
  StringField,
  TypedObjectField,
};

export class TypeDataModel {
  constructor(source, { parent } = {}) {
    Object.defineProperties(this, { parent: { value: parent }, _source: { value: clone(source) } });
    Object.assign(this, source);
  }

  static get schema() {
    if (!Object.hasOwn(this, "_schema")) this._schema = new SchemaField(this.defineSchema());
    return this._schema;
  }

  static migrateData(source) {
    return source;
  }

  static cleanData(source = {}, options = {}) {
    return this.schema.clean(this.migrateData(source), options);
  }

  toObject(source = true) {
    return deepClone(source ? this._source : this.constructor.schema.clean({ ...this }));
  }
}
