import type { JSX } from "preact";
import { embeddedBytes, gunzip } from "../keep/bytes";
import { Screen } from "../ui/screen";

export interface LicenceNotice {
  name: string;
  version: string;
  /** An SPDX expression. */
  licence: string;
  text: string;
}

/** The build puts them into the page. */
export function loadLicences(): Promise<LicenceNotice[]> {
  return new Response(gunzip(embeddedBytes("licences"))).json();
}

export function Licences({ notices }: { notices: LicenceNotice[] }): JSX.Element {
  return (
    <Screen title="Licences" class="licences card">
      <h1>Licences</h1>
      <p>This page includes the software and the typeface below. Open one to read its notice.</p>
      {notices.map(({ name, version, licence, text }) => (
        <details key={`${name} ${version}`}>
          <summary>
            <strong>{name}</strong> {version} <span class="small">{licence}</span>
          </summary>
          <pre>{text}</pre>
        </details>
      ))}
    </Screen>
  );
}
