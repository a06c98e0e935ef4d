import { useSignal } from "@preact/signals";
import type { Problem } from "../api.gen";
import { Choices, Setting } from "../controls/Setting";

interface Props {
  label: string;
  note?: string;
  options: [string, string][];
  value: string;
  save: (value: string) => Promise<Problem | undefined>;
}

/** A setting that is chosen. A refusal draws it again, which puts the mark back on what is saved. */
export function SettingChoices({ label, note, options, value, save }: Props) {
  const problem = useSignal<Problem>();
  const choose = async (chosen: string) => {
    problem.value = await save(chosen);
  };
  return (
    <Setting label={label} note={note} problem={problem.value}>
      <Choices label={label} options={options} value={value} choose={choose} />
    </Setting>
  );
}
