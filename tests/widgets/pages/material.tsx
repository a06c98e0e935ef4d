// A React form of Material UI, which hides native controls under its own and animates everything.
import {
  Autocomplete,
  Button,
  FormControlLabel,
  MenuItem,
  Rating,
  Slider,
  Stack,
  Switch,
  TextField,
} from "@mui/material";
import { useState } from "react";
import { createRoot } from "react-dom/client";
import { add, countries, save } from "../page";

function Review() {
  const [review, setReview] = useState({});
  const set = (part: object) => setReview((before) => ({ ...before, ...part }));
  return (
    <Stack spacing={2} sx={{ width: 400, margin: 4 }}>
      <TextField label="Comment" multiline onChange={(event) => set({ comment: event.target.value })} />
      <TextField
        label="Room"
        select
        defaultValue="Single"
        onChange={(event) => set({ room: event.target.value })}
      >
        <MenuItem value="Single">Single</MenuItem>
        <MenuItem value="Double">Double</MenuItem>
      </TextField>
      <Autocomplete
        options={countries}
        onChange={(_, country) => set({ country })}
        renderInput={(field) => <TextField {...field} label="Country" />}
      />
      <FormControlLabel label="Public" control={<Switch onChange={(_, shown) => set({ shown })} />} />
      <Rating onChange={(_, stars) => set({ stars })} />
      <Slider aria-label="Nights" defaultValue={1} max={14} onChange={(_, nights) => set({ nights })} />
      <Button onClick={() => save(review)}>Save</Button>
    </Stack>
  );
}

createRoot(add("main")).render(<Review />);
