// A sign-in in two steps and a code, whose fields React controls.
import { useState } from "react";
import { createRoot } from "react-dom/client";
import { add, save } from "../page";

function SignIn() {
  const [step, setStep] = useState(0);
  const [email, setEmail] = useState("");
  const [password, setPassword] = useState("");
  const [digits, setDigits] = useState<string[]>([]);
  const done = [email, password, digits[5]][step];
  return (
    <div>
      {step === 0 && (
        <input aria-label="Email" value={email} onChange={(event) => setEmail(event.target.value)} />
      )}
      {step === 1 && (
        <input
          aria-label="Password"
          type="password"
          value={password}
          onChange={(event) => setPassword(event.target.value)}
        />
      )}
      {step === 2 &&
        [0, 1, 2, 3, 4, 5].map((at) => (
          <input
            key={at}
            aria-label={`Digit ${at + 1}`}
            size={1}
            maxLength={1}
            value={digits[at] ?? ""}
            onChange={({ target }) => {
              setDigits(Object.assign([...digits], { [at]: target.value }));
              (target.nextElementSibling as HTMLElement).focus();
            }}
          />
        ))}
      <button
        type="button"
        disabled={!done}
        onClick={() => (step < 2 ? setStep(step + 1) : save({ email, password, code: digits.join("") }))}
      >
        Next
      </button>
    </div>
  );
}

createRoot(add("main")).render(<SignIn />);
