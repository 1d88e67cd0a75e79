import { Search } from 'lucide-react';
import { Spinner } from './feedback.tsx';
import { Input } from './inputs.tsx';

interface SearchBoxProps {
  label: string;
  value: string;
  busy?: boolean;
  onValue(value: string): void;
}

export function SearchBox({ label, value, busy, onValue }: SearchBoxProps) {
  return (
    <div className="search-box">
      {busy ? <Spinner /> : <Search aria-hidden />}
      <Input
        type="search"
        aria-label={label}
        placeholder={label}
        value={value}
        onChange={({ target }) => onValue(target.value)}
      />
    </div>
  );
}
