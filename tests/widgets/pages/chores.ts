// A Vue list that is edited in place, with Headless UI's list, combobox and switch.
import * as headless from "@headlessui/vue";
import { computed, createApp, reactive, ref } from "vue";
import { add, countries, save } from "../page";

add(
  "style",
  `.chore button { visibility: hidden }
  .chore:hover button { visibility: visible }
  .v-enter-active, .v-leave-active { transition: all 0.2s }
  .v-enter-from, .v-leave-to { opacity: 0; translate: 30px }
  [role=listbox] { position: absolute; max-height: 200px; overflow: auto; background: white }`,
);

const template = `
  <input placeholder="New chore" v-model.trim="draft" @keyup.enter="addChore">
  <TransitionGroup tag="ul">
    <li v-for="(chore, i) in plan.chores" :key="chore.name" class="chore">
      <input type="checkbox" v-model="chore.done">
      <input v-if="editing === chore" aria-label="Chore" v-model.lazy="chore.name" @blur="editing = null">
      <span v-else @dblclick="editing = chore">{{ chore.name }}</span>
      <button @click="plan.chores.splice(i, 1)">Remove</button>
    </li>
  </TransitionGroup>
  <Listbox v-model="plan.owner" as="p">
    <ListboxLabel>Owner</ListboxLabel>
    <ListboxButton>{{ plan.owner }}</ListboxButton>
    <ListboxOptions>
      <ListboxOption v-for="name in ['Ana', 'Ines', 'Rui']" :value="name">{{ name }}</ListboxOption>
    </ListboxOptions>
  </Listbox>
  <Combobox v-model="plan.country" as="p">
    <ComboboxLabel>Country</ComboboxLabel>
    <ComboboxInput @change="query = $event.target.value" />
    <ComboboxOptions>
      <ComboboxOption v-for="name in matches" :key="name" :value="name">{{ name }}</ComboboxOption>
    </ComboboxOptions>
  </Combobox>
  <Switch v-model="plan.weekly">Weekly</Switch>
  <button @click="save(plan)">Save</button>`;

const app = createApp({
  template,
  setup() {
    const chores = ["Dust", "Iron"].map((name) => ({ name, done: false }));
    const plan = reactive({ chores, owner: "Ana", country: "", weekly: false });
    const draft = ref("");
    const query = ref("");
    const matches = computed(() => countries.filter((name) => name.includes(query.value)));
    function addChore() {
      plan.chores.push({ name: draft.value, done: false });
      draft.value = "";
    }
    return { plan, draft, query, matches, editing: ref(null), addChore, save };
  },
});
for (const [name, component] of Object.entries(headless)) app.component(name, component);
app.mount(add("main"));
