package goals

import (
	"slices"

	"alcove/agent/policy"
)

// This file words all that a Goal may do beyond its objective and its own Space. The words are also the handle for revoking.

func toUse(site policy.Site) string {
	return "Read, click and type on " + string(site) + ", even signed in"
}

func toEnter(space string) string { return "Work in the Space " + space }

func toDo(given policy.Approval, spaceName func(string) string) string {
	space := given.Space
	if given.Space = ""; space == "" {
		return given.String()
	}
	return given.String() + ", in the Space " + spaceName(space)
}

func (r *record) standing(spaceName func(string) string) (texts []string) {
	for _, id := range r.Scope.Spaces {
		texts = append(texts, toEnter(spaceName(id)))
	}
	sites := r.Named
	for _, site := range r.Scope.Sites.In { // which count as named
		sites = sites.With(policy.Site(site))
	}
	for _, site := range sites {
		texts = append(texts, toUse(site))
	}
	for _, given := range r.Approvals {
		texts = append(texts, toDo(given, spaceName))
	}
	return texts
}

func (r *record) revoke(texts []string, spaceName func(string) string) {
	r.Scope.Spaces = without(r.Scope.Spaces, texts, func(id string) string { return toEnter(spaceName(id)) })
	r.Scope.Sites.In = without(r.Scope.Sites.In, texts, func(site string) string { return toUse(policy.Site(site)) })
	r.Named = without(r.Named, texts, toUse)
	r.Approvals = without(r.Approvals, texts, func(given policy.Approval) string { return toDo(given, spaceName) })
}

func without[T any](all []T, texts []string, word func(T) string) []T {
	return slices.DeleteFunc(slices.Clone(all), func(one T) bool { return slices.Contains(texts, word(one)) })
}
