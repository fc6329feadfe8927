package core

// missingFromModule returns the error for an attribute that a module lacks, with the likely cause.
func (t *Thread) missingFromModule(module Value, name *Str) error {
	const circular = "(most likely due to a circular import)"
	dict := t.dictOf(module.p)
	moduleName := dict.GetStr(nameName).Str()
	if moduleName == nil {
		return AttributeError.Errorf("module has no attribute '%s'", name.s)
	}
	switch advice := t.renamingAdvice(module); {
	case advice != "":
		return AttributeError.Errorf("module '%s' has no attribute '%s' (%s)", moduleName.s, name.s, advice)
	case t.isInitializing(module):
		from := ""
		if file := dict.GetStr(nameFile).Str(); file != nil {
			from = " from '" + file.s + "'"
		}
		return AttributeError.Errorf("partially initialized module '%s'%s has no attribute '%s' %s", moduleName.s, from, name.s, circular)
	case t.isInitializing(t.Modules.GetStr(t.NewStr(moduleName.s + "." + name.s)).Or(None)):
		return AttributeError.Errorf("cannot access submodule '%s' of module '%s' %s", name.s, moduleName.s, circular)
	}
	return AttributeError.Errorf("module '%s' has no attribute '%s'", moduleName.s, name.s)
}

// renamingAdvice returns "" unless a module may be standing in the way of another with its name.
func (t *Thread) renamingAdvice(module Value) string {
	dict := t.DictOf(module)
	if dict == nil || t.Library.RenamingAdvice == nil || !dict.GetStr(nameSpec).Given() {
		return ""
	}
	name, file := dict.GetStr(nameName).Str(), dict.GetStr(nameFile).Str()
	if name == nil || file == nil {
		return ""
	}
	return t.Library.RenamingAdvice(t, name.s, file.s, t.isInitializing(module))
}

// isInitializing reports whether the import of a module is still under way.
func (t *Thread) isInitializing(module Value) bool {
	dict := t.DictOf(module)
	if dict == nil || !dict.GetStr(nameSpec).Given() {
		return false
	}
	flag, err := t.LookupAttr(dict.GetStr(nameSpec), Intern("_initializing"))
	return err == nil && flag == True
}
