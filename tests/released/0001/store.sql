BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0001');
CREATE TABLE alerts (
	fingerprint TEXT NOT NULL, 
	starts_at DOUBLE NOT NULL, 
	incident_id INTEGER, 
	group_key TEXT NOT NULL, 
	name TEXT NOT NULL, 
	labels TEXT NOT NULL, 
	annotations TEXT NOT NULL, 
	generator_url TEXT NOT NULL, 
	service TEXT, 
	node TEXT, 
	ends_at DOUBLE, 
	seen_at DOUBLE NOT NULL, 
	polled BOOLEAN NOT NULL, 
	CONSTRAINT alerts_pk PRIMARY KEY (fingerprint, starts_at), 
	CONSTRAINT alerts_incident_id_fk FOREIGN KEY(incident_id) REFERENCES incidents (id) ON DELETE CASCADE
);
INSERT INTO "alerts" VALUES('ea568644859738c2',1.79826894955037307742e+09,1,'3a11999bccb6fe7f','HighErrorRate','{"alertname": "HighErrorRate", "severity": "critical", "service": "storefront"}','{"summary": "HighErrorRate is firing"}','','storefront',NULL,1798268952.34199,1.79826895234307146073e+09,0);
INSERT INTO "alerts" VALUES('031c59b8231b6709',1.79826895468041300773e+09,2,'873e0d0b22199b42','CartErrors','{"alertname": "CartErrors", "severity": "critical", "service": "basket"}','{"summary": "CartErrors is firing"}','','basket',NULL,NULL,1.79826895468179607387e+09,0);
CREATE TABLE audit (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	at DOUBLE NOT NULL, 
	event TEXT NOT NULL, 
	actor TEXT NOT NULL, 
	proposal_id INTEGER, 
	session_id TEXT, 
	action TEXT, 
	detail TEXT NOT NULL
);
INSERT INTO "audit" VALUES(1,1.79826895075669145581e+09,'proposed','triage',1,'incident-61fe83843fc04ca2bbc5fc94371290a9','restart','touch restarted-payments');
INSERT INTO "audit" VALUES(2,1.79826895088250255589e+09,'approved','alice (U0ALICE)',1,'incident-61fe83843fc04ca2bbc5fc94371290a9','restart','touch restarted-payments');
INSERT INTO "audit" VALUES(3,1.79826895090687656399e+09,'running','PulseAgent',1,'incident-61fe83843fc04ca2bbc5fc94371290a9','restart','touch restarted-payments');
INSERT INTO "audit" VALUES(4,1.79826895092382645609e+09,'done','PulseAgent',1,'incident-61fe83843fc04ca2bbc5fc94371290a9','restart','touch exited with status 0.');
INSERT INTO "audit" VALUES(5,1.79826895386855721472e+09,'held','PulseAgent',1,'incident-61fe83843fc04ca2bbc5fc94371290a9','restart','The alert has been clear for 1 s since restart(service=payments). The new errors in the log have stopped.');
INSERT INTO "audit" VALUES(6,1.79826895525044322008e+09,'proposed','triage',2,'incident-19f8abd5b72542c297bd20c2aa46a817','restart','touch restarted-cart');
CREATE TABLE changes (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	service TEXT NOT NULL, 
	summary TEXT NOT NULL, 
	at DOUBLE NOT NULL, 
	link TEXT
);
INSERT INTO "changes" VALUES(1,'search','Deployed v42',1798268954.65805,NULL);
CREATE TABLE evidence (
	session_id TEXT NOT NULL, 
	number INTEGER NOT NULL, 
	tool TEXT NOT NULL, 
	"query" TEXT NOT NULL, 
	status TEXT NOT NULL, 
	text TEXT NOT NULL, 
	detail TEXT, 
	link TEXT, 
	code TEXT, 
	at DOUBLE NOT NULL, 
	CONSTRAINT evidence_pk PRIMARY KEY (session_id, number), 
	CONSTRAINT evidence_session_id_fk FOREIGN KEY(session_id) REFERENCES sessions (id) ON DELETE CASCADE
);
INSERT INTO "evidence" VALUES('incident-61fe83843fc04ca2bbc5fc94371290a9',1,'alert','HighErrorRate','ok','HighErrorRate began to fire at 2026-12-26T07:09:09Z
{alertname="HighErrorRate",service="storefront",severity="critical"} HighErrorRate is firing','{alertname="HighErrorRate",service="storefront",severity="critical"} {''summary'': ''HighErrorRate is firing''}',NULL,NULL,1.79826894966162014006e+09);
INSERT INTO "evidence" VALUES('incident-61fe83843fc04ca2bbc5fc94371290a9',2,'search_logs','logs from 2026-12-26T07:04:09Z to 2026-12-26T07:09:09Z','ok','114 errors and 0 warnings in 708 log records from 2026-12-26T07:04:09Z to 2026-12-26T07:09:09Z. 4 kinds, 2 new; one example of each:
NEW and (was N) compare with 2026-12-26T06:54:09Z to 2026-12-26T07:04:09Z.
Errors/records: payments 57/354, storefront 57/354
NEW ERROR payments ×57 07:08:10–07:09:06: connection pool exhausted
NEW ERROR storefront ×57 07:08:10–07:09:06: call to payments failed: 500
INFO payments ×297 (was 301) 07:04:10–07:09:06: served request 299 in 12 ms
INFO storefront ×297 (was 301) 07:04:10–07:09:06: served request 299 in 12 ms','NEW and (was N) compare with 2026-12-26T06:54:09Z to 2026-12-26T07:04:09Z.
4 of 4 templates:
NEW ERROR payments ×57 2026-12-26 07:08:10–2026-12-26 07:09:06: connection pool exhausted
NEW ERROR storefront ×57 2026-12-26 07:08:10–2026-12-26 07:09:06: call to payments failed: 500
INFO payments ×297 (was 301) 2026-12-26 07:04:10–2026-12-26 07:09:06: served request 299 in 12 ms
INFO storefront ×297 (was 301) 2026-12-26 07:04:10–2026-12-26 07:09:06: served request 299 in 12 ms

All records:
2026-12-26T07:04:10.153Z INFO storefront: served request 299 in 12 ms
2026-12-26T07:04:10.153Z INFO payments: served request 299 in 12 ms
2026-12-26T07:04:11.153Z INFO storefront: served request 298 in 12 ms
2026-12-26T07:04:11.153Z INFO payments: served request 298 in 12 ms
2026-12-26T07:04:12.153Z INFO storefront: served request 297 in 12 ms
2026-12-26T07:04:12.153Z INFO payments: served request 297 in 12 ms
2026-12-26T07:04:13.153Z INFO storefront: served request 296 in 12 ms
2026-12-26T07:04:13.153Z INFO payments: served request 296 in 12 ms
2026-12-26T07:04:14.153Z INFO storefront: served request 295 in 12 ms
2026-12-26T07:04:14.153Z INFO payments: served request 295 in 12 ms
2026-12-26T07:04:15.153Z INFO storefront: served request 294 in 12 ms
2026-12-26T07:04:15.153Z INFO payments: served request 294 in 12 ms
2026-12-26T07:04:16.153Z INFO storefront: served request 293 in 12 ms
2026-12-26T07:04:16.153Z INFO payments: served request 293 in 12 ms
2026-12-26T07:04:17.153Z INFO storefront: served request 292 in 12 ms
2026-12-26T07:04:17.153Z INFO payments: served request 292 in 12 ms
2026-12-26T07:04:18.153Z INFO storefront: served request 291 in 12 ms
2026-12-26T07:04:18.153Z INFO payments: served request 291 in 12 ms
2026-12-26T07:04:19.153Z INFO storefront: served request 290 in 12 ms
2026-12-26T07:04:19.153Z INFO payments: served request 290 in 12 ms
2026-12-26T07:04:20.153Z INFO storefront: served request 289 in 12 ms
2026-12-26T07:04:20.153Z INFO payments: served request 289 in 12 ms
2026-12-26T07:04:21.153Z INFO storefront: served request 288 in 12 ms
2026-12-26T07:04:21.153Z INFO payments: served request 288 in 12 ms
2026-12-26T07:04:22.153Z INFO storefront: served request 287 in 12 ms
2026-12-26T07:04:22.153Z INFO payments: served request 287 in 12 ms
2026-12-26T07:04:23.153Z INFO storefront: served request 286 in 12 ms
2026-12-26T07:04:23.153Z INFO payments: served request 286 in 12 ms
2026-12-26T07:04:24.153Z INFO storefront: served request 285 in 12 ms
2026-12-26T07:04:24.153Z INFO payments: served request 285 in 12 ms
2026-12-26T07:04:25.153Z INFO storefront: served request 284 in 12 ms
2026-12-26T07:04:25.153Z INFO payments: served request 284 in 12 ms
2026-12-26T07:04:26.153Z INFO storefront: served request 283 in 12 ms
2026-12-26T07:04:26.153Z INFO payments: served request 283 in 12 ms
2026-12-26T07:04:27.153Z INFO storefront: served request 282 in 12 ms
2026-12-26T07:04:27.153Z INFO payments: served request 282 in 12 ms
2026-12-26T07:04:28.153Z INFO storefront: served request 281 in 12 ms
2026-12-26T07:04:28.153Z INFO payments: served request 281 in 12 ms
2026-12-26T07:04:29.153Z INFO storefront: served request 280 in 12 ms
2026-12-26T07:04:29.153Z INFO payments: served request 280 in 12 ms
2026-12-26T07:04:30.153Z INFO storefront: served request 279 in 12 ms
2026-12-26T07:04:30.153Z INFO payments: served request 279 in 12 ms
2026-12-26T07:04:31.153Z INFO storefront: served request 278 in 12 ms
2026-12-26T07:04:31.153Z INFO payments: served request 278 in 12 ms
2026-12-26T07:04:32.153Z INFO storefront: served request 277 in 12 ms
2026-12-26T07:04:32.153Z INFO payments: served request 277 in 12 ms
2026-12-26T07:04:33.153Z INFO storefront: served request 276 in 12 ms
2026-12-26T07:04:33.153Z INFO payments: served request 276 in 12 ms
2026-12-26T07:04:34.153Z INFO storefront: served request 275 in 12 ms
2026-12-26T07:04:34.153Z INFO payments: served request 275 in 12 ms
2026-12-26T07:04:35.153Z INFO storefront: served request 274 in 12 ms
2026-12-26T07:04:35.153Z INFO payments: served request 274 in 12 ms
2026-12-26T07:04:36.153Z INFO storefront: served request 273 in 12 ms
2026-12-26T07:04:36.153Z INFO payments: served request 273 in 12 ms
2026-12-26T07:04:37.153Z INFO storefront: served request 272 in 12 ms
2026-12-26T07:04:37.153Z INFO payments: served request 272 in 12 ms
2026-12-26T07:04:38.153Z INFO storefront: served request 271 in 12 ms
2026-12-26T07:04:38.153Z INFO payments: served request 271 in 12 ms
2026-12-26T07:04:39.153Z INFO storefront: served request 270 in 12 ms
2026-12-26T07:04:39.153Z INFO payments: served request 270 in 12 ms
2026-12-26T07:04:40.153Z INFO storefront: served request 269 in 12 ms
2026-12-26T07:04:40.153Z INFO payments: served request 269 in 12 ms
2026-12-26T07:04:41.153Z INFO storefront: served request 268 in 12 ms
2026-12-26T07:04:41.153Z INFO payments: served request 268 in 12 ms
2026-12-26T07:04:42.153Z INFO storefront: served request 267 in 12 ms
2026-12-26T07:04:42.153Z INFO payments: served request 267 in 12 ms
2026-12-26T07:04:43.153Z INFO storefront: served request 266 in 12 ms
2026-12-26T07:04:43.153Z INFO payments: served request 266 in 12 ms
2026-12-26T07:04:44.153Z INFO storefront: served request 265 in 12 ms
2026-12-26T07:04:44.153Z INFO payments: served request 265 in 12 ms
2026-12-26T07:04:45.153Z INFO storefront: served request 264 in 12 ms
2026-12-26T07:04:45.153Z INFO payments: served request 264 in 12 ms
2026-12-26T07:04:46.153Z INFO storefront: served request 263 in 12 ms
2026-12-26T07:04:46.153Z INFO payments: served request 263 in 12 ms
2026-12-26T07:04:47.153Z INFO storefront: served request 262 in 12 ms
2026-12-26T07:04:47.153Z INFO payments: served request 262 in 12 ms
2026-12-26T07:04:48.153Z INFO storefront: served request 261 in 12 ms
2026-12-26T07:04:48.153Z INFO payments: served request 261 in 12 ms
2026-12-26T07:04:49.153Z INFO storefront: served request 260 in 12 ms
2026-12-26T07:04:49.153Z INFO payments: served request 260 in 12 ms
2026-12-26T07:04:50.153Z INFO storefront: served request 259 in 12 ms
2026-12-26T07:04:50.153Z INFO payments: served request 259 in 12 ms
2026-12-26T07:04:51.153Z INFO storefront: served request 258 in 12 ms
2026-12-26T07:04:51.153Z INFO payments: served request 258 in 12 ms
2026-12-26T07:04:52.153Z INFO storefront: served request 257 in 12 ms
2026-12-26T07:04:52.153Z INFO payments: served request 257 in 12 ms
2026-12-26T07:04:53.153Z INFO storefront: served request 256 in 12 ms
2026-12-26T07:04:53.153Z INFO payments: served request 256 in 12 ms
2026-12-26T07:04:54.153Z INFO storefront: served request 255 in 12 ms
2026-12-26T07:04:54.153Z INFO payments: served request 255 in 12 ms
2026-12-26T07:04:55.153Z INFO storefront: served request 254 in 12 ms
2026-12-26T07:04:55.153Z INFO payments: served request 254 in 12 ms
2026-12-26T07:04:56.153Z INFO storefront: served request 253 in 12 ms
2026-12-26T07:04:56.153Z INFO payments: served request 253 in 12 ms
2026-12-26T07:04:57.153Z INFO storefront: served request 252 in 12 ms
2026-12-26T07:04:57.153Z INFO payments: served request 252 in 12 ms
2026-12-26T07:04:58.153Z INFO storefront: served request 251 in 12 ms
2026-12-26T07:04:58.153Z INFO payments: served request 251 in 12 ms
2026-12-26T07:04:59.153Z INFO storefront: served request 250 in 12 ms
2026-12-26T07:04:59.153Z INFO payments: served request 250 in 12 ms
2026-12-26T07:05:00.153Z INFO storefront: served request 249 in 12 ms
2026-12-26T07:05:00.153Z INFO payments: served request 249 in 12 ms
2026-12-26T07:05:01.153Z INFO storefront: served request 248 in 12 ms
2026-12-26T07:05:01.153Z INFO payments: served request 248 in 12 ms
2026-12-26T07:05:02.153Z INFO storefront: served request 247 in 12 ms
2026-12-26T07:05:02.153Z INFO payments: served request 247 in 12 ms
2026-12-26T07:05:03.153Z INFO storefront: served request 246 in 12 ms
2026-12-26T07:05:03.153Z INFO payments: served request 246 in 12 ms
2026-12-26T07:05:04.153Z INFO storefront: served request 245 in 12 ms
2026-12-26T07:05:04.153Z INFO payments: served request 245 in 12 ms
2026-12-26T07:05:05.153Z INFO storefront: served request 244 in 12 ms
2026-12-26T07:05:05.153Z INFO payments: served request 244 in 12 ms
2026-12-26T07:05:06.153Z INFO storefront: served request 243 in 12 ms
2026-12-26T07:05:06.153Z INFO payments: served request 243 in 12 ms
2026-12-26T07:05:07.153Z INFO storefront: served request 242 in 12 ms
2026-12-26T07:05:07.153Z INFO payments: served request 242 in 12 ms
2026-12-26T07:05:08.153Z INFO storefront: served request 241 in 12 ms
2026-12-26T07:05:08.153Z INFO payments: served request 241 in 12 ms
2026-12-26T07:05:09.153Z INFO storefront: served request 240 in 12 ms
2026-12-26T07:05:09.153Z INFO payments: served request 240 in 12 ms
2026-12-26T07:05:10.153Z INFO storefront: served request 239 in 12 ms
2026-12-26T07:05:10.153Z INFO payments: served request 239 in 12 ms
2026-12-26T07:05:11.153Z INFO storefront: served request 238 in 12 ms
2026-12-26T07:05:11.153Z INFO payments: served request 238 in 12 ms
2026-12-26T07:05:12.153Z INFO storefront: served request 237 in 12 ms
2026-12-26T07:05:12.153Z INFO payments: served request 237 in 12 ms
2026-12-26T07:05:13.153Z INFO storefront: served request 236 in 12 ms
2026-12-26T07:05:13.153Z INFO payments: served request 236 in 12 ms
2026-12-26T07:05:14.153Z INFO storefront: served request 235 in 12 ms
2026-12-26T07:05:14.153Z INFO payments: served request 235 in 12 ms
2026-12-26T07:05:15.153Z INFO storefront: served request 234 in 12 ms
2026-12-26T07:05:15.153Z INFO payments: served request 234 in 12 ms
2026-12-26T07:05:16.153Z INFO storefront: served request 233 in 12 ms
2026-12-26T07:05:16.153Z INFO payments: served request 233 in 12 ms
2026-12-26T07:05:17.153Z INFO storefront: served request 232 in 12 ms
2026-12-26T07:05:17.153Z INFO payments: served request 232 in 12 ms
2026-12-26T07:05:18.153Z INFO storefront: served request 231 in 12 ms
2026-12-26T07:05:18.153Z INFO payments: served request 231 in 12 ms
2026-12-26T07:05:19.153Z INFO storefront: served request 230 in 12 ms
2026-12-26T07:05:19.153Z INFO payments: served request 230 in 12 ms
2026-12-26T07:05:20.153Z INFO storefront: served request 229 in 12 ms
2026-12-26T07:05:20.153Z INFO payments: served request 229 in 12 ms
2026-12-26T07:05:21.153Z INFO storefront: served request 228 in 12 ms
2026-12-26T07:05:21.153Z INFO payments: served request 228 in 12 ms
2026-12-26T07:05:22.153Z INFO storefront: served request 227 in 12 ms
2026-12-26T07:05:22.153Z INFO payments: served request 227 in 12 ms
2026-12-26T07:05:23.153Z INFO storefront: served request 226 in 12 ms
2026-12-26T07:05:23.153Z INFO payments: served request 226 in 12 ms
2026-12-26T07:05:24.153Z INFO storefront: served request 225 in 12 ms
2026-12-26T07:05:24.153Z INFO payments: served request 225 in 12 ms
2026-12-26T07:05:25.153Z INFO storefront: served request 224 in 12 ms
2026-12-26T07:05:25.153Z INFO payments: served request 224 in 12 ms
2026-12-26T07:05:26.153Z INFO storefront: served request 223 in 12 ms
2026-12-26T07:05:26.153Z INFO payments: served request 223 in 12 ms
2026-12-26T07:05:27.153Z INFO storefront: served request 222 in 12 ms
2026-12-26T07:05:27.153Z INFO payments: served request 222 in 12 ms
2026-12-26T07:05:28.153Z INFO storefront: served request 221 in 12 ms
2026-12-26T07:05:28.153Z INFO payments: served request 221 in 12 ms
2026-12-26T07:05:29.153Z INFO storefront: served request 220 in 12 ms
2026-12-26T07:05:29.153Z INFO payments: served request 220 in 12 ms
2026-12-26T07:05:30.153Z INFO storefront: served request 219 in 12 ms
2026-12-26T07:05:30.153Z INFO payments: served request 219 in 12 ms
2026-12-26T07:05:31.153Z INFO storefront: served request 218 in 12 ms
2026-12-26T07:05:31.153Z INFO payments: served request 218 in 12 ms
2026-12-26T07:05:32.153Z INFO storefront: served request 217 in 12 ms
2026-12-26T07:05:32.153Z INFO payments: served request 217 in 12 ms
2026-12-26T07:05:33.153Z INFO storefront: served request 216 in 12 ms
2026-12-26T07:05:33.153Z INFO payments: served request 216 in 12 ms
2026-12-26T07:05:34.153Z INFO storefront: served request 215 in 12 ms
2026-12-26T07:05:34.153Z INFO payments: served request 215 in 12 ms
2026-12-26T07:05:35.153Z INFO storefront: served request 214 in 12 ms
2026-12-26T07:05:35.153Z INFO payments: served request 214 in 12 ms
2026-12-26T07:05:36.153Z INFO storefront: served request 213 in 12 ms
2026-12-26T07:05:36.153Z INFO payments: served request 213 in 12 ms
2026-12-26T07:05:37.153Z INFO storefront: served request 212 in 12 ms
2026-12-26T07:05:37.153Z INFO payments: served request 212 in 12 ms
2026-12-26T07:05:38.153Z INFO storefront: served request 211 in 12 ms
2026-12-26T07:05:38.153Z INFO payments: served request 211 in 12 ms
2026-12-26T07:05:39.153Z INFO storefront: served request 210 in 12 ms
2026-12-26T07:05:39.153Z INFO payments: served request 210 in 12 ms
2026-12-26T07:05:40.153Z INFO storefront: served request 209 in 12 ms
2026-12-26T07:05:40.153Z INFO payments: served request 209 in 12 ms
2026-12-26T07:05:41.153Z INFO storefront: served request 208 in 12 ms
2026-12-26T07:05:41.153Z INFO payments: served request 208 in 12 ms
2026-12-26T07:05:42.153Z INFO storefront: served request 207 in 12 ms
2026-12-26T07:05:42.153Z INFO payments: served request 207 in 12 ms
2026-12-26T07:05:43.153Z INFO storefront: served request 206 in 12 ms
2026-12-26T07:05:43.153Z INFO payments: served request 206 in 12 ms
2026-12-26T07:05:44.153Z INFO storefront: served request 205 in 12 ms
2026-12-26T07:05:44.153Z INFO payments: served request 205 in 12 ms
2026-12-26T07:05:45.153Z INFO storefront: served request 204 in 12 ms
2026-12-26T07:05:45.153Z INFO payments: served request 204 in 12 ms
2026-12-26T07:05:46.153Z INFO storefront: served request 203 in 12 ms
2026-12-26T07:05:46.153Z INFO payments: served request 203 in 12 ms
2026-12-26T07:05:47.153Z INFO storefront: served request 202 in 12 ms
2026-12-26T07:05:47.153Z INFO payments: served request 202 in 12 ms
2026-12-26T07:05:48.153Z INFO storefront: served request 201 in 12 ms
2026-12-26T07:05:48.153Z INFO payments: served request 201 in 12 ms
2026-12-26T07:05:49.153Z INFO storefront: served request 200 in 12 ms
2026-12-26T07:05:49.153Z INFO payments: served request 200 in 12 ms
2026-12-26T07:05:50.153Z INFO storefront: served request 199 in 12 ms
2026-12-26T07:05:50.153Z INFO payments: served request 199 in 12 ms
2026-12-26T07:05:51.153Z INFO storefront: served request 198 in 12 ms
2026-12-26T07:05:51.153Z INFO payments: served request 198 in 12 ms
2026-12-26T07:05:52.153Z INFO storefront: served request 197 in 12 ms
2026-12-26T07:05:52.153Z INFO payments: served request 197 in 12 ms
2026-12-26T07:05:53.153Z INFO storefront: served request 196 in 12 ms
2026-12-26T07:05:53.153Z INFO payments: served request 196 in 12 ms
2026-12-26T07:05:54.153Z INFO storefront: served request 195 in 12 ms
2026-12-26T07:05:54.153Z INFO payments: served request 195 in 12 ms
2026-12-26T07:05:55.153Z INFO storefront: served request 194 in 12 ms
2026-12-26T07:05:55.153Z INFO payments: served request 194 in 12 ms
2026-12-26T07:05:56.153Z INFO storefront: served request 193 in 12 ms
2026-12-26T07:05:56.153Z INFO payments: served request 193 in 12 ms
2026-12-26T07:05:57.153Z INFO storefront: served request 192 in 12 ms
2026-12-26T07:05:57.153Z INFO payments: served request 192 in 12 ms
2026-12-26T07:05:58.153Z INFO storefront: served request 191 in 12 ms
2026-12-26T07:05:58.153Z INFO payments: served request 191 in 12 ms
2026-12-26T07:05:59.153Z INFO storefront: served request 190 in 12 ms
2026-12-26T07:05:59.153Z INFO payments: served request 190 in 12 ms
2026-12-26T07:06:00.153Z INFO storefront: served request 189 in 12 ms
2026-12-26T07:06:00.153Z INFO payments: served request 189 in 12 ms
2026-12-26T07:06:01.153Z INFO storefront: served request 188 in 12 ms
2026-12-26T07:06:01.153Z INFO payments: served request 188 in 12 ms
2026-12-26T07:06:02.153Z INFO storefront: served request 187 in 12 ms
2026-12-26T07:06:02.153Z INFO payments: served request 187 in 12 ms
2026-12-26T07:06:03.153Z INFO storefront: served request 186 in 12 ms
2026-12-26T07:06:03.153Z INFO payments: served request 186 in 12 ms
2026-12-26T07:06:04.153Z INFO storefront: served request 185 in 12 ms
2026-12-26T07:06:04.153Z INFO payments: served request 185 in 12 ms
2026-12-26T07:06:05.153Z INFO storefront: served request 184 in 12 ms
2026-12-26T07:06:05.153Z INFO payments: served request 184 in 12 ms
2026-12-26T07:06:06.153Z INFO storefront: served request 183 in 12 ms
2026-12-26T07:06:06.153Z INFO payments: served request 183 in 12 ms
2026-12-26T07:06:07.153Z INFO storefront: served request 182 in 12 ms
2026-12-26T07:06:07.153Z INFO payments: served request 182 in 12 ms
2026-12-26T07:06:08.153Z INFO storefront: served request 181 in 12 ms
2026-12-26T07:06:08.153Z INFO payments: served request 181 in 12 ms
2026-12-26T07:06:09.153Z INFO storefront: served request 180 in 12 ms
2026-12-26T07:06:09.153Z INFO payments: served request 180 in 12 ms
2026-12-26T07:06:10.153Z INFO storefront: served request 179 in 12 ms
2026-12-26T07:06:10.153Z INFO payments: served request 179 in 12 ms
2026-12-26T07:06:11.153Z INFO storefront: served request 178 in 12 ms
2026-12-26T07:06:11.153Z INFO payments: served request 178 in 12 ms
2026-12-26T07:06:12.153Z INFO storefront: served request 177 in 12 ms
2026-12-26T07:06:12.153Z INFO payments: served request 177 in 12 ms
2026-12-26T07:06:13.153Z INFO storefront: served request 176 in 12 ms
2026-12-26T07:06:13.153Z INFO payments: served request 176 in 12 ms
2026-12-26T07:06:14.153Z INFO storefront: served request 175 in 12 ms
2026-12-26T07:06:14.153Z INFO payments: served request 175 in 12 ms
2026-12-26T07:06:15.153Z INFO storefront: served request 174 in 12 ms
2026-12-26T07:06:15.153Z INFO payments: served request 174 in 12 ms
2026-12-26T07:06:16.153Z INFO storefront: served request 173 in 12 ms
2026-12-26T07:06:16.153Z INFO payments: served request 173 in 12 ms
2026-12-26T07:06:17.153Z INFO storefront: served request 172 in 12 ms
2026-12-26T07:06:17.153Z INFO payments: served request 172 in 12 ms
2026-12-26T07:06:18.153Z INFO storefront: served request 171 in 12 ms
2026-12-26T07:06:18.153Z INFO payments: served request 171 in 12 ms
2026-12-26T07:06:19.153Z INFO storefront: served request 170 in 12 ms
2026-12-26T07:06:19.153Z INFO payments: served request 170 in 12 ms
2026-12-26T07:06:20.153Z INFO storefront: served request 169 in 12 ms
2026-12-26T07:06:20.153Z INFO payments: served request 169 in 12 ms
2026-12-26T07:06:21.153Z INFO storefront: served request 168 in 12 ms
2026-12-26T07:06:21.153Z INFO payments: served request 168 in 12 ms
2026-12-26T07:06:22.153Z INFO storefront: served request 167 in 12 ms
2026-12-26T07:06:22.153Z INFO payments: served request 167 in 12 ms
2026-12-26T07:06:23.153Z INFO storefront: served request 166 in 12 ms
2026-12-26T07:06:23.153Z INFO payments: served request 166 in 12 ms
2026-12-26T07:06:24.153Z INFO storefront: served request 165 in 12 ms
2026-12-26T07:06:24.153Z INFO payments: served request 165 in 12 ms
2026-12-26T07:06:25.153Z INFO storefront: served request 164 in 12 ms
2026-12-26T07:06:25.153Z INFO payments: served request 164 in 12 ms
2026-12-26T07:06:26.153Z INFO storefront: served request 163 in 12 ms
2026-12-26T07:06:26.153Z INFO payments: served request 163 in 12 ms
2026-12-26T07:06:27.153Z INFO storefront: served request 162 in 12 ms
2026-12-26T07:06:27.153Z INFO payments: served request 162 in 12 ms
2026-12-26T07:06:28.153Z INFO storefront: served request 161 in 12 ms
2026-12-26T07:06:28.153Z INFO payments: served request 161 in 12 ms
2026-12-26T07:06:29.153Z INFO storefront: served request 160 in 12 ms
2026-12-26T07:06:29.153Z INFO payments: served request 160 in 12 ms
2026-12-26T07:06:30.153Z INFO storefront: served request 159 in 12 ms
2026-12-26T07:06:30.153Z INFO payments: served request 159 in 12 ms
2026-12-26T07:06:31.153Z INFO storefront: served request 158 in 12 ms
2026-12-26T07:06:31.153Z INFO payments: served request 158 in 12 ms
2026-12-26T07:06:32.153Z INFO storefront: served request 157 in 12 ms
2026-12-26T07:06:32.153Z INFO payments: served request 157 in 12 ms
2026-12-26T07:06:33.153Z INFO storefront: served request 156 in 12 ms
2026-12-26T07:06:33.153Z INFO payments: served request 156 in 12 ms
2026-12-26T07:06:34.153Z INFO storefront: served request 155 in 12 ms
2026-12-26T07:06:34.153Z INFO payments: served request 155 in 12 ms
2026-12-26T07:06:35.153Z INFO storefront: served request 154 in 12 ms
2026-12-26T07:06:35.153Z INFO payments: served request 154 in 12 ms
2026-12-26T07:06:36.153Z INFO storefront: served request 153 in 12 ms
2026-12-26T07:06:36.153Z INFO payments: served request 153 in 12 ms
2026-12-26T07:06:37.153Z INFO storefront: served request 152 in 12 ms
2026-12-26T07:06:37.153Z INFO payments: served request 152 in 12 ms
2026-12-26T07:06:38.153Z INFO storefront: served request 151 in 12 ms
2026-12-26T07:06:38.153Z INFO payments: served request 151 in 12 ms
2026-12-26T07:06:39.153Z INFO storefront: served request 150 in 12 ms
2026-12-26T07:06:39.153Z INFO payments: served request 150 in 12 ms
2026-12-26T07:06:40.153Z INFO storefront: served request 149 in 12 ms
2026-12-26T07:06:40.153Z INFO payments: served request 149 in 12 ms
2026-12-26T07:06:41.153Z INFO storefront: served request 148 in 12 ms
2026-12-26T07:06:41.153Z INFO payments: served request 148 in 12 ms
2026-12-26T07:06:42.153Z INFO storefront: served request 147 in 12 ms
2026-12-26T07:06:42.153Z INFO payments: served request 147 in 12 ms
2026-12-26T07:06:43.153Z INFO storefront: served request 146 in 12 ms
2026-12-26T07:06:43.153Z INFO payments: served request 146 in 12 ms
2026-12-26T07:06:44.153Z INFO storefront: served request 145 in 12 ms
2026-12-26T07:06:44.153Z INFO payments: served request 145 in 12 ms
2026-12-26T07:06:45.153Z INFO storefront: served request 144 in 12 ms
2026-12-26T07:06:45.153Z INFO payments: served request 144 in 12 ms
2026-12-26T07:06:46.153Z INFO storefront: served request 143 in 12 ms
2026-12-26T07:06:46.153Z INFO payments: served request 143 in 12 ms
2026-12-26T07:06:47.153Z INFO storefront: served request 142 in 12 ms
2026-12-26T07:06:47.153Z INFO payments: served request 142 in 12 ms
2026-12-26T07:06:48.153Z INFO storefront: served request 141 in 12 ms
2026-12-26T07:06:48.153Z INFO payments: served request 141 in 12 ms
2026-12-26T07:06:49.153Z INFO storefront: served request 140 in 12 ms
2026-12-26T07:06:49.153Z INFO payments: served request 140 in 12 ms
2026-12-26T07:06:50.153Z INFO storefront: served request 139 in 12 ms
2026-12-26T07:06:50.153Z INFO payments: served request 139 in 12 ms
2026-12-26T07:06:51.153Z INFO storefront: served request 138 in 12 ms
2026-12-26T07:06:51.153Z INFO payments: served request 138 in 12 ms
2026-12-26T07:06:52.153Z INFO storefront: served request 137 in 12 ms
2026-12-26T07:06:52.153Z INFO payments: served request 137 in 12 ms
2026-12-26T07:06:53.153Z INFO storefront: served request 136 in 12 ms
2026-12-26T07:06:53.153Z INFO payments: served request 136 in 12 ms
2026-12-26T07:06:54.153Z INFO storefront: served request 135 in 12 ms
2026-12-26T07:06:54.153Z INFO payments: served request 135 in 12 ms
2026-12-26T07:06:55.153Z INFO storefront: served request 134 in 12 ms
2026-12-26T07:06:55.153Z INFO payments: served request 134 in 12 ms
2026-12-26T07:06:56.153Z INFO storefront: served request 133 in 12 ms
2026-12-26T07:06:56.153Z INFO payments: served request 133 in 12 ms
2026-12-26T07:06:57.153Z INFO storefront: served request 132 in 12 ms
2026-12-26T07:06:57.153Z INFO payments: served request 132 in 12 ms
2026-12-26T07:06:58.153Z INFO storefront: served request 131 in 12 ms
2026-12-26T07:06:58.153Z INFO payments: served request 131 in 12 ms
2026-12-26T07:06:59.153Z INFO storefront: served request 130 in 12 ms
2026-12-26T07:06:59.153Z INFO payments: served request 130 in 12 ms
2026-12-26T07:07:00.153Z INFO storefront: served request 129 in 12 ms
2026-12-26T07:07:00.153Z INFO payments: served request 129 in 12 ms
2026-12-26T07:07:01.153Z INFO storefront: served request 128 in 12 ms
2026-12-26T07:07:01.153Z INFO payments: served request 128 in 12 ms
2026-12-26T07:07:02.153Z INFO storefront: served request 127 in 12 ms
2026-12-26T07:07:02.153Z INFO payments: served request 127 in 12 ms
2026-12-26T07:07:03.153Z INFO storefront: served request 126 in 12 ms
2026-12-26T07:07:03.153Z INFO payments: served request 126 in 12 ms
2026-12-26T07:07:04.153Z INFO storefront: served request 125 in 12 ms
2026-12-26T07:07:04.153Z INFO payments: served request 125 in 12 ms
2026-12-26T07:07:05.153Z INFO storefront: served request 124 in 12 ms
2026-12-26T07:07:05.153Z INFO payments: served request 124 in 12 ms
2026-12-26T07:07:06.153Z INFO storefront: served request 123 in 12 ms
2026-12-26T07:07:06.153Z INFO payments: served request 123 in 12 ms
2026-12-26T07:07:07.153Z INFO storefront: served request 122 in 12 ms
2026-12-26T07:07:07.153Z INFO payments: served request 122 in 12 ms
2026-12-26T07:07:08.153Z INFO storefront: served request 121 in 12 ms
2026-12-26T07:07:08.153Z INFO payments: served request 121 in 12 ms
2026-12-26T07:07:09.153Z INFO storefront: served request 120 in 12 ms
2026-12-26T07:07:09.153Z INFO payments: served request 120 in 12 ms
2026-12-26T07:07:10.153Z INFO storefront: served request 119 in 12 ms
2026-12-26T07:07:10.153Z INFO payments: served request 119 in 12 ms
2026-12-26T07:07:11.153Z INFO storefront: served request 118 in 12 ms
2026-12-26T07:07:11.153Z INFO payments: served request 118 in 12 ms
2026-12-26T07:07:12.153Z INFO storefront: served request 117 in 12 ms
2026-12-26T07:07:12.153Z INFO payments: served request 117 in 12 ms
2026-12-26T07:07:13.153Z INFO storefront: served request 116 in 12 ms
2026-12-26T07:07:13.153Z INFO payments: served request 116 in 12 ms
2026-12-26T07:07:14.153Z INFO storefront: served request 115 in 12 ms
2026-12-26T07:07:14.153Z INFO payments: served request 115 in 12 ms
2026-12-26T07:07:15.153Z INFO storefront: served request 114 in 12 ms
2026-12-26T07:07:15.153Z INFO payments: served request 114 in 12 ms
2026-12-26T07:07:16.153Z INFO storefront: served request 113 in 12 ms
2026-12-26T07:07:16.153Z INFO payments: served request 113 in 12 ms
2026-12-26T07:07:17.153Z INFO storefront: served request 112 in 12 ms
2026-12-26T07:07:17.153Z INFO payments: served request 112 in 12 ms
2026-12-26T07:07:18.153Z INFO storefront: served request 111 in 12 ms
2026-12-26T07:07:18.153Z INFO payments: served request 111 in 12 ms
2026-12-26T07:07:19.153Z INFO storefront: served request 110 in 12 ms
2026-12-26T07:07:19.153Z INFO payments: served request 110 in 12 ms
2026-12-26T07:07:20.153Z INFO storefront: served request 109 in 12 ms
2026-12-26T07:07:20.153Z INFO payments: served request 109 in 12 ms
2026-12-26T07:07:21.153Z INFO storefront: served request 108 in 12 ms
2026-12-26T07:07:21.153Z INFO payments: served request 108 in 12 ms
2026-12-26T07:07:22.153Z INFO storefront: served request 107 in 12 ms
2026-12-26T07:07:22.153Z INFO payments: served request 107 in 12 ms
2026-12-26T07:07:23.153Z INFO storefront: served request 106 in 12 ms
2026-12-26T07:07:23.153Z INFO payments: served request 106 in 12 ms
2026-12-26T07:07:24.153Z INFO storefront: served request 105 in 12 ms
2026-12-26T07:07:24.153Z INFO payments: served request 105 in 12 ms
2026-12-26T07:07:25.153Z INFO storefront: served request 104 in 12 ms
2026-12-26T07:07:25.153Z INFO payments: served request 104 in 12 ms
2026-12-26T07:07:26.153Z INFO storefront: served request 103 in 12 ms
2026-12-26T07:07:26.153Z INFO payments: served request 103 in 12 ms
2026-12-26T07:07:27.153Z INFO storefront: served request 102 in 12 ms
2026-12-26T07:07:27.153Z INFO payments: served request 102 in 12 ms
2026-12-26T07:07:28.153Z INFO storefront: served request 101 in 12 ms
2026-12-26T07:07:28.153Z INFO payments: served request 101 in 12 ms
2026-12-26T07:07:29.153Z INFO storefront: served request 100 in 12 ms
2026-12-26T07:07:29.153Z INFO payments: served request 100 in 12 ms
2026-12-26T07:07:30.153Z INFO storefront: served request 99 in 12 ms
2026-12-26T07:07:30.153Z INFO payments: served request 99 in 12 ms
2026-12-26T07:07:31.153Z INFO storefront: served request 98 in 12 ms
2026-12-26T07:07:31.153Z INFO payments: served request 98 in 12 ms
2026-12-26T07:07:32.153Z INFO storefront: served request 97 in 12 ms
2026-12-26T07:07:32.153Z INFO payments: served request 97 in 12 ms
2026-12-26T07:07:33.153Z INFO storefront: served request 96 in 12 ms
2026-12-26T07:07:33.153Z INFO payments: served request 96 in 12 ms
2026-12-26T07:07:34.153Z INFO storefront: served request 95 in 12 ms
2026-12-26T07:07:34.153Z INFO payments: served request 95 in 12 ms
2026-12-26T07:07:35.153Z INFO storefront: served request 94 in 12 ms
2026-12-26T07:07:35.153Z INFO payments: served request 94 in 12 ms
2026-12-26T07:07:36.153Z INFO storefront: served request 93 in 12 ms
2026-12-26T07:07:36.153Z INFO payments: served request 93 in 12 ms
2026-12-26T07:07:37.153Z INFO storefront: served request 92 in 12 ms
2026-12-26T07:07:37.153Z INFO payments: served request 92 in 12 ms
2026-12-26T07:07:38.153Z INFO storefront: served request 91 in 12 ms
2026-12-26T07:07:38.153Z INFO payments: served request 91 in 12 ms
2026-12-26T07:07:39.153Z INFO storefront: served request 90 in 12 ms
2026-12-26T07:07:39.153Z INFO payments: served request 90 in 12 ms
2026-12-26T07:07:40.153Z INFO storefront: served request 89 in 12 ms
2026-12-26T07:07:40.153Z INFO payments: served request 89 in 12 ms
2026-12-26T07:07:41.153Z INFO storefront: served request 88 in 12 ms
2026-12-26T07:07:41.153Z INFO payments: served request 88 in 12 ms
2026-12-26T07:07:42.153Z INFO storefront: served request 87 in 12 ms
2026-12-26T07:07:42.153Z INFO payments: served request 87 in 12 ms
2026-12-26T07:07:43.153Z INFO storefront: served request 86 in 12 ms
2026-12-26T07:07:43.153Z INFO payments: served request 86 in 12 ms
2026-12-26T07:07:44.153Z INFO storefront: served request 85 in 12 ms
2026-12-26T07:07:44.153Z INFO payments: served request 85 in 12 ms
2026-12-26T07:07:45.153Z INFO storefront: served request 84 in 12 ms
2026-12-26T07:07:45.153Z INFO payments: served request 84 in 12 ms
2026-12-26T07:07:46.153Z INFO storefront: served request 83 in 12 ms
2026-12-26T07:07:46.153Z INFO payments: served request 83 in 12 ms
2026-12-26T07:07:47.153Z INFO storefront: served request 82 in 12 ms
2026-12-26T07:07:47.153Z INFO payments: served request 82 in 12 ms
2026-12-26T07:07:48.153Z INFO storefront: served request 81 in 12 ms
2026-12-26T07:07:48.153Z INFO payments: served request 81 in 12 ms
2026-12-26T07:07:49.153Z INFO storefront: served request 80 in 12 ms
2026-12-26T07:07:49.153Z INFO payments: served request 80 in 12 ms
2026-12-26T07:07:50.153Z INFO storefront: served request 79 in 12 ms
2026-12-26T07:07:50.153Z INFO payments: served request 79 in 12 ms
2026-12-26T07:07:51.153Z INFO storefront: served request 78 in 12 ms
2026-12-26T07:07:51.153Z INFO payments: served request 78 in 12 ms
2026-12-26T07:07:52.153Z INFO storefront: served request 77 in 12 ms
2026-12-26T07:07:52.153Z INFO payments: served request 77 in 12 ms
2026-12-26T07:07:53.153Z INFO storefront: served request 76 in 12 ms
2026-12-26T07:07:53.153Z INFO payments: served request 76 in 12 ms
2026-12-26T07:07:54.153Z INFO storefront: served request 75 in 12 ms
2026-12-26T07:07:54.153Z INFO payments: served request 75 in 12 ms
2026-12-26T07:07:55.153Z INFO storefront: served request 74 in 12 ms
2026-12-26T07:07:55.153Z INFO payments: served request 74 in 12 ms
2026-12-26T07:07:56.153Z INFO storefront: served request 73 in 12 ms
2026-12-26T07:07:56.153Z INFO payments: served request 73 in 12 ms
2026-12-26T07:07:57.153Z INFO storefront: served request 72 in 12 ms
2026-12-26T07:07:57.153Z INFO payments: served request 72 in 12 ms
2026-12-26T07:07:58.153Z INFO storefront: served request 71 in 12 ms
2026-12-26T07:07:58.153Z INFO payments: served request 71 in 12 ms
2026-12-26T07:07:59.153Z INFO storefront: served request 70 in 12 ms
2026-12-26T07:07:59.153Z INFO payments: served request 70 in 12 ms
2026-12-26T07:08:00.153Z INFO storefront: served request 69 in 12 ms
2026-12-26T07:08:00.153Z INFO payments: served request 69 in 12 ms
2026-12-26T07:08:01.153Z INFO storefront: served request 68 in 12 ms
2026-12-26T07:08:01.153Z INFO payments: served request 68 in 12 ms
2026-12-26T07:08:02.153Z INFO storefront: served request 67 in 12 ms
2026-12-26T07:08:02.153Z INFO payments: served request 67 in 12 ms
2026-12-26T07:08:03.153Z INFO storefront: served request 66 in 12 ms
2026-12-26T07:08:03.153Z INFO payments: served request 66 in 12 ms
2026-12-26T07:08:04.153Z INFO storefront: served request 65 in 12 ms
2026-12-26T07:08:04.153Z INFO payments: served request 65 in 12 ms
2026-12-26T07:08:05.153Z INFO storefront: served request 64 in 12 ms
2026-12-26T07:08:05.153Z INFO payments: served request 64 in 12 ms
2026-12-26T07:08:06.153Z INFO storefront: served request 63 in 12 ms
2026-12-26T07:08:06.153Z INFO payments: served request 63 in 12 ms
2026-12-26T07:08:07.153Z INFO storefront: served request 62 in 12 ms
2026-12-26T07:08:07.153Z INFO payments: served request 62 in 12 ms
2026-12-26T07:08:08.153Z INFO storefront: served request 61 in 12 ms
2026-12-26T07:08:08.153Z INFO payments: served request 61 in 12 ms
2026-12-26T07:08:09.153Z INFO storefront: served request 60 in 12 ms
2026-12-26T07:08:09.153Z INFO payments: served request 60 in 12 ms
2026-12-26T07:08:10.153Z INFO storefront: served request 59 in 12 ms
2026-12-26T07:08:10.153Z INFO payments: served request 59 in 12 ms
2026-12-26T07:08:10.153Z ERROR storefront: call to payments failed: 500
2026-12-26T07:08:10.153Z ERROR payments: connection pool exhausted
2026-12-26T07:08:11.153Z INFO storefront: served request 58 in 12 ms
2026-12-26T07:08:11.153Z INFO payments: served request 58 in 12 ms
2026-12-26T07:08:11.153Z ERROR storefront: call to payments failed: 500
2026-12-26T07:08:11.153Z ERROR payments: connection pool exhausted
2026-12-26T07:08:12.153Z INFO storefront: served request 57 in 12 ms
2026-12-26T07:08:12.153Z INFO payments: served request 57 in 12 ms
2026-12-26T07:08:12.153Z ERROR storefront: call to payments failed: 500
2026-12-26T07:08:12.153Z ERROR payments: connection pool exhausted
2026-12-26T07:08:13.153Z INFO storefront: served request 56 in 12 ms
2026-12-26T07:08:13.153Z INFO payments: served request 56 in 12 ms
2026-12-26T07:08:13.153Z ERROR storefront: call to payments failed: 500
2026-12-26T07:08:13.153Z ERROR payments: connection pool exhausted
2026-12-26T07:08:14.153Z INFO storefront: served request 55 in 12 ms
2026-12-26T07:08:14.153Z INFO payments: served request 55 in 12 ms
2026-12-26T07:08:14.153Z ERROR storefront: call to payments failed: 500
2026-12-26T07:08:14.153Z ERROR payments: connection pool exhausted
2026-12-26T07:08:15.153Z INFO storefront: served request 54 in 12 ms
2026-12-26T07:08:15.153Z INFO payments: served request 54 in 12 ms
2026-12-26T07:08:15.153Z ERROR storefront: call to payments failed: 500
2026-12-26T07:08:15.153Z ERROR payments: connection pool exhausted
2026-12-26T07:08:16.153Z INFO storefront: served request 53 in 12 ms
2026-12-26T07:08:16.153Z INFO payments: served request 53 in 12 ms
2026-12-26T07:08:16.153Z ERROR storefront: call to payments failed: 500
2026-12-26T07:08:16.153Z ERROR payments: connection pool exhausted
2026-12-26T07:08:17.153Z INFO storefront: served request 52 in 12 ms
2026-12-26T07:08:17.153Z INFO payments: served request 52 in 12 ms
2026-12-26T07:08:17.153Z ERROR storefront: call to payments failed: 500
2026-12-26T07:08:17.153Z ERROR payments: connection pool exhausted
2026-12-26T07:08:18.153Z INFO storefront: served request 51 in 12 ms
2026-12-26T07:08:18.153Z INFO payments: served request 51 in 12 ms
2026-12-26T07:08:18.153Z ERROR storefront: call to payments failed: 500
2026-12-26T07:08:18.153Z ERROR payments: connection pool exhausted
2026-12-26T07:08:19.153Z INFO storefront: served request 50 in 12 ms
2026-12-26T07:08:19.153Z INFO payments: served request 50 in 12 ms
2026-12-26T07:08:19.153Z ERROR storefront: call to payments failed: 500
2026-12-26T07:08:19.153Z ERROR payments: connection pool exhausted
2026-12-26T07:08:20.153Z INFO storefront: served request 49 in 12 ms
2026-12-26T07:08:20.153Z INFO payments: served request 49 in 12 ms
2026-12-26T07:08:20.153Z ERROR storefront: call to payments failed: 500
2026-12-26T07:08:20.153Z ERROR payments: connection pool exhausted
2026-12-26T07:08:21.153Z INFO storefront: served request 48 in 12 ms
2026-12-26T07:08:21.153Z INFO payments: served request 48 in 12 ms
2026-12-26T07:08:21.153Z ERROR storefront: call to payments failed: 500
2026-12-26T07:08:21.153Z ERROR payments: connection pool exhausted
2026-12-26T07:08:22.153Z INFO storefront: served request 47 in 12 ms
2026-12-26T07:08:22.153Z INFO payments: served request 47 in 12 ms
2026-12-26T07:08:22.153Z ERROR storefront: call to payments failed: 500
2026-12-26T07:08:22.153Z ERROR payments: connection pool exhausted
2026-12-26T07:08:23.153Z INFO storefront: served request 46 in 12 ms
2026-12-26T07:08:23.153Z INFO payments: served request 46 in 12 ms
2026-12-26T07:08:23.153Z ERROR storefront: call to payments failed: 500
2026-12-26T07:08:23.153Z ERROR payments: connection pool exhausted
2026-12-26T07:08:24.153Z INFO storefront: served request 45 in 12 ms
2026-12-26T07:08:24.153Z INFO payments: served request 45 in 12 ms
2026-12-26T07:08:24.153Z ERROR storefront: call to payments failed: 500
2026-12-26T07:08:24.153Z ERROR payments: connection pool exhausted
2026-12-26T07:08:25.153Z INFO storefront: served request 44 in 12 ms
2026-12-26T07:08:25.153Z INFO payments: served request 44 in 12 ms
2026-12-26T07:08:25.153Z ERROR storefront: call to payments failed: 500
2026-12-26T07:08:25.153Z ERROR payments: connection pool exhausted
2026-12-26T07:08:26.153Z INFO storefront: served request 43 in 12 ms
2026-12-26T07:08:26.153Z INFO payments: served request 43 in 12 ms
2026-12-26T07:08:26.153Z ERROR storefront: call to payments failed: 500
2026-12-26T07:08:26.153Z ERROR payments: connection pool exhausted
2026-12-26T07:08:27.153Z INFO storefront: served request 42 in 12 ms
2026-12-26T07:08:27.153Z INFO payments: served request 42 in 12 ms
2026-12-26T07:08:27.153Z ERROR storefront: call to payments failed: 500
2026-12-26T07:08:27.153Z ERROR payments: connection pool exhausted
2026-12-26T07:08:28.153Z INFO storefront: served request 41 in 12 ms
2026-12-26T07:08:28.153Z INFO payments: served request 41 in 12 ms
2026-12-26T07:08:28.153Z ERROR storefront: call to payments failed: 500
2026-12-26T07:08:28.153Z ERROR payments: connection pool exhausted
2026-12-26T07:08:29.153Z INFO storefront: served request 40 in 12 ms
2026-12-26T07:08:29.153Z INFO payments: served request 40 in 12 ms
2026-12-26T07:08:29.153Z ERROR storefront: call to payments failed: 500
2026-12-26T07:08:29.153Z ERROR payments: connection pool exhausted
2026-12-26T07:08:30.153Z INFO storefront: served request 39 in 12 ms
2026-12-26T07:08:30.153Z INFO payments: served request 39 in 12 ms
2026-12-26T07:08:30.153Z ERROR storefront: call to payments failed: 500
2026-12-26T07:08:30.153Z ERROR payments: connection pool exhausted
2026-12-26T07:08:31.153Z INFO storefront: served request 38 in 12 ms
2026-12-26T07:08:31.153Z INFO payments: served request 38 in 12 ms
2026-12-26T07:08:31.153Z ERROR storefront: call to payments failed: 500
2026-12-26T07:08:31.153Z ERROR payments: connection pool exhausted
2026-12-26T07:08:32.153Z INFO storefront: served request 37 in 12 ms
2026-12-26T07:08:32.153Z INFO payments: served request 37 in 12 ms
2026-12-26T07:08:32.153Z ERROR storefront: call to payments failed: 500
2026-12-26T07:08:32.153Z ERROR payments: connection pool exhausted
2026-12-26T07:08:33.153Z INFO storefront: served request 36 in 12 ms
2026-12-26T07:08:33.153Z INFO payments: served request 36 in 12 ms
2026-12-26T07:08:33.153Z ERROR storefront: call to payments failed: 500
2026-12-26T07:08:33.153Z ERROR payments: connection pool exhausted
2026-12-26T07:08:34.153Z INFO storefront: served request 35 in 12 ms
2026-12-26T07:08:34.153Z INFO payments: served request 35 in 12 ms
2026-12-26T07:08:34.153Z ERROR storefront: call to payments failed: 500
2026-12-26T07:08:34.153Z ERROR payments: connection pool exhausted
2026-12-26T07:08:35.153Z INFO storefront: served request 34 in 12 ms
2026-12-26T07:08:35.153Z INFO payments: served request 34 in 12 ms
2026-12-26T07:08:35.153Z ERROR storefront: call to payments failed: 500
2026-12-26T07:08:35.153Z ERROR payments: connection pool exhausted
2026-12-26T07:08:36.153Z INFO storefront: served request 33 in 12 ms
2026-12-26T07:08:36.153Z INFO payments: served request 33 in 12 ms
2026-12-26T07:08:36.153Z ERROR storefront: call to payments failed: 500
2026-12-26T07:08:36.153Z ERROR payments: connection pool exhausted
2026-12-26T07:08:37.153Z INFO storefront: served request 32 in 12 ms
2026-12-26T07:08:37.153Z INFO payments: served request 32 in 12 ms
2026-12-26T07:08:37.153Z ERROR storefront: call to payments failed: 500
2026-12-26T07:08:37.153Z ERROR payments: connection pool exhausted
2026-12-26T07:08:38.153Z INFO storefront: served request 31 in 12 ms
2026-12-26T07:08:38.153Z INFO payments: served request 31 in 12 ms
2026-12-26T07:08:38.153Z ERROR storefront: call to payments failed: 500
2026-12-26T07:08:38.153Z ERROR payments: connection pool exhausted
2026-12-26T07:08:39.153Z INFO storefront: served request 30 in 12 ms
2026-12-26T07:08:39.153Z INFO payments: served request 30 in 12 ms
2026-12-26T07:08:39.153Z ERROR storefront: call to payments failed: 500
2026-12-26T07:08:39.153Z ERROR payments: connection pool exhausted
2026-12-26T07:08:40.153Z INFO storefront: served request 29 in 12 ms
2026-12-26T07:08:40.153Z INFO payments: served request 29 in 12 ms
2026-12-26T07:08:40.153Z ERROR storefront: call to payments failed: 500
2026-12-26T07:08:40.153Z ERROR payments: connection pool exhausted
2026-12-26T07:08:41.153Z INFO storefront: served request 28 in 12 ms
2026-12-26T07:08:41.153Z INFO payments: served request 28 in 12 ms
2026-12-26T07:08:41.153Z ERROR storefront: call to payments failed: 500
2026-12-26T07:08:41.153Z ERROR payments: connection pool exhausted
2026-12-26T07:08:42.153Z INFO storefront: served request 27 in 12 ms
2026-12-26T07:08:42.153Z INFO payments: served request 27 in 12 ms
2026-12-26T07:08:42.153Z ERROR storefront: call to payments failed: 500
2026-12-26T07:08:42.153Z ERROR payments: connection pool exhausted
2026-12-26T07:08:43.153Z INFO storefront: served request 26 in 12 ms
2026-12-26T07:08:43.153Z INFO payments: served request 26 in 12 ms
2026-12-26T07:08:43.153Z ERROR storefront: call to payments failed: 500
2026-12-26T07:08:43.153Z ERROR payments: connection pool exhausted
2026-12-26T07:08:44.153Z INFO storefront: served request 25 in 12 ms
2026-12-26T07:08:44.153Z INFO payments: served request 25 in 12 ms
2026-12-26T07:08:44.153Z ERROR storefront: call to payments failed: 500
2026-12-26T07:08:44.153Z ERROR payments: connection pool exhausted
2026-12-26T07:08:45.153Z INFO storefront: served request 24 in 12 ms
2026-12-26T07:08:45.153Z INFO payments: served request 24 in 12 ms
2026-12-26T07:08:45.153Z ERROR storefront: call to payments failed: 500
2026-12-26T07:08:45.153Z ERROR payments: connection pool exhausted
2026-12-26T07:08:46.153Z INFO storefront: served request 23 in 12 ms
2026-12-26T07:08:46.153Z INFO payments: served request 23 in 12 ms
2026-12-26T07:08:46.153Z ERROR storefront: call to payments failed: 500
2026-12-26T07:08:46.153Z ERROR payments: connection pool exhausted
2026-12-26T07:08:47.153Z INFO storefront: served request 22 in 12 ms
2026-12-26T07:08:47.153Z INFO payments: served request 22 in 12 ms
2026-12-26T07:08:47.153Z ERROR storefront: call to payments failed: 500
2026-12-26T07:08:47.153Z ERROR payments: connection pool exhausted
2026-12-26T07:08:48.153Z INFO storefront: served request 21 in 12 ms
2026-12-26T07:08:48.153Z INFO payments: served request 21 in 12 ms
2026-12-26T07:08:48.153Z ERROR storefront: call to payments failed: 500
2026-12-26T07:08:48.153Z ERROR payments: connection pool exhausted
2026-12-26T07:08:49.153Z INFO storefront: served request 20 in 12 ms
2026-12-26T07:08:49.153Z INFO payments: served request 20 in 12 ms
2026-12-26T07:08:49.153Z ERROR storefront: call to payments failed: 500
2026-12-26T07:08:49.153Z ERROR payments: connection pool exhausted
2026-12-26T07:08:50.153Z INFO storefront: served request 19 in 12 ms
2026-12-26T07:08:50.153Z INFO payments: served request 19 in 12 ms
2026-12-26T07:08:50.153Z ERROR storefront: call to payments failed: 500
2026-12-26T07:08:50.153Z ERROR payments: connection pool exhausted
2026-12-26T07:08:51.153Z INFO storefront: served request 18 in 12 ms
2026-12-26T07:08:51.153Z INFO payments: served request 18 in 12 ms
2026-12-26T07:08:51.153Z ERROR storefront: call to payments failed: 500
2026-12-26T07:08:51.153Z ERROR payments: connection pool exhausted
2026-12-26T07:08:52.153Z INFO storefront: served request 17 in 12 ms
2026-12-26T07:08:52.153Z INFO payments: served request 17 in 12 ms
2026-12-26T07:08:52.153Z ERROR storefront: call to payments failed: 500
2026-12-26T07:08:52.153Z ERROR payments: connection pool exhausted
2026-12-26T07:08:53.153Z INFO storefront: served request 16 in 12 ms
2026-12-26T07:08:53.153Z INFO payments: served request 16 in 12 ms
2026-12-26T07:08:53.153Z ERROR storefront: call to payments failed: 500
2026-12-26T07:08:53.153Z ERROR payments: connection pool exhausted
2026-12-26T07:08:54.153Z INFO storefront: served request 15 in 12 ms
2026-12-26T07:08:54.153Z INFO payments: served request 15 in 12 ms
2026-12-26T07:08:54.153Z ERROR storefront: call to payments failed: 500
2026-12-26T07:08:54.153Z ERROR payments: connection pool exhausted
2026-12-26T07:08:55.153Z INFO storefront: served request 14 in 12 ms
2026-12-26T07:08:55.153Z INFO payments: served request 14 in 12 ms
2026-12-26T07:08:55.153Z ERROR storefront: call to payments failed: 500
2026-12-26T07:08:55.153Z ERROR payments: connection pool exhausted
2026-12-26T07:08:56.153Z INFO storefront: served request 13 in 12 ms
2026-12-26T07:08:56.153Z INFO payments: served request 13 in 12 ms
2026-12-26T07:08:56.153Z ERROR storefront: call to payments failed: 500
2026-12-26T07:08:56.153Z ERROR payments: connection pool exhausted
2026-12-26T07:08:57.153Z INFO storefront: served request 12 in 12 ms
2026-12-26T07:08:57.153Z INFO payments: served request 12 in 12 ms
2026-12-26T07:08:57.153Z ERROR storefront: call to payments failed: 500
2026-12-26T07:08:57.153Z ERROR payments: connection pool exhausted
2026-12-26T07:08:58.153Z INFO storefront: served request 11 in 12 ms
2026-12-26T07:08:58.153Z INFO payments: served request 11 in 12 ms
2026-12-26T07:08:58.153Z ERROR storefront: call to payments failed: 500
2026-12-26T07:08:58.153Z ERROR payments: connection pool exhausted
2026-12-26T07:08:59.153Z INFO storefront: served request 10 in 12 ms
2026-12-26T07:08:59.153Z INFO payments: served request 10 in 12 ms
2026-12-26T07:08:59.153Z ERROR storefront: call to payments failed: 500
2026-12-26T07:08:59.153Z ERROR payments: connection pool exhausted
2026-12-26T07:09:00.153Z INFO storefront: served request 9 in 12 ms
2026-12-26T07:09:00.153Z INFO payments: served request 9 in 12 ms
2026-12-26T07:09:00.153Z ERROR storefront: call to payments failed: 500
2026-12-26T07:09:00.153Z ERROR payments: connection pool exhausted
2026-12-26T07:09:01.153Z INFO storefront: served request 8 in 12 ms
2026-12-26T07:09:01.153Z INFO payments: served request 8 in 12 ms
2026-12-26T07:09:01.153Z ERROR storefront: call to payments failed: 500
2026-12-26T07:09:01.153Z ERROR payments: connection pool exhausted
2026-12-26T07:09:02.153Z INFO storefront: served request 7 in 12 ms
2026-12-26T07:09:02.153Z INFO payments: served request 7 in 12 ms
2026-12-26T07:09:02.153Z ERROR storefront: call to payments failed: 500
2026-12-26T07:09:02.153Z ERROR payments: connection pool exhausted
2026-12-26T07:09:03.153Z INFO storefront: served request 6 in 12 ms
2026-12-26T07:09:03.153Z INFO payments: served request 6 in 12 ms
2026-12-26T07:09:03.153Z ERROR storefront: call to payments failed: 500
2026-12-26T07:09:03.153Z ERROR payments: connection pool exhausted
2026-12-26T07:09:04.153Z INFO storefront: served request 5 in 12 ms
2026-12-26T07:09:04.153Z INFO payments: served request 5 in 12 ms
2026-12-26T07:09:04.153Z ERROR storefront: call to payments failed: 500
2026-12-26T07:09:04.153Z ERROR payments: connection pool exhausted
2026-12-26T07:09:05.153Z INFO storefront: served request 4 in 12 ms
2026-12-26T07:09:05.153Z INFO payments: served request 4 in 12 ms
2026-12-26T07:09:05.153Z ERROR storefront: call to payments failed: 500
2026-12-26T07:09:05.153Z ERROR payments: connection pool exhausted
2026-12-26T07:09:06.153Z INFO storefront: served request 3 in 12 ms
2026-12-26T07:09:06.153Z INFO payments: served request 3 in 12 ms
2026-12-26T07:09:06.153Z ERROR storefront: call to payments failed: 500
2026-12-26T07:09:06.153Z ERROR payments: connection pool exhausted',NULL,NULL,1.79826894973696351049e+09);
INSERT INTO "evidence" VALUES('incident-61fe83843fc04ca2bbc5fc94371290a9',3,'changes','2026-12-26T06:04:09Z to 2026-12-26T07:09:09Z','empty','No changes were seen from 2026-12-26T06:04:09Z to 2026-12-26T07:09:09Z.',NULL,NULL,NULL,1.79826894974579262732e+09);
INSERT INTO "evidence" VALUES('incident-61fe83843fc04ca2bbc5fc94371290a9',4,'find_suspects','clues about payments','ok','payments: storefront names it in its log ×57 from 07:08:10 UTC: "call to payments failed: 500"
payments: new log line ×57 from 07:08:10 UTC: "connection pool exhausted"
payments: those that depend on it suffer too: storefront',NULL,NULL,NULL,1.79826894975174307825e+09);
INSERT INTO "evidence" VALUES('incident-61fe83843fc04ca2bbc5fc94371290a9',5,'submit_report','{"summary": "payments is failing.", "cause": "It began in payments.", "service": "payments", "confidence": "medium", "claims": [{"text": "payments logs errors.", "evidence": ["E2"]}], "next_steps": ["Restart"]}','ok','Accepted.',NULL,NULL,NULL,1.79826895069200539591e+09);
INSERT INTO "evidence" VALUES('incident-61fe83843fc04ca2bbc5fc94371290a9',6,'restart','{"service": "payments"}','ok','Proposal 1 waits for a person''s approval, and has its own card. It has not run yet.
touch restarted-payments',NULL,NULL,NULL,1.79826895077796196937e+09);
INSERT INTO "evidence" VALUES('incident-61fe83843fc04ca2bbc5fc94371290a9',7,'restart','touch restarted-payments','ok','touch exited with status 0.',NULL,NULL,NULL,1.79826895091482877732e+09);
INSERT INTO "evidence" VALUES('slack-C0GENERAL-1798268953.000021',1,'read_document','{"path": "notes.txt"}','ok','notes.txt: 1 line(s).
The pool holds 20 connections.',NULL,NULL,NULL,1.79826895430337285993e+09);
INSERT INTO "evidence" VALUES('slack-C0GENERAL-1798268953.000021',2,'search_logs','logs from 2026-12-26T06:39:14Z to 2026-12-26T07:09:14Z','ok','57 errors and 0 warnings in 655 log records from 2026-12-26T06:39:14Z to 2026-12-26T07:09:14Z. 2 kinds; one example of each:
There are no earlier logs to compare with, so nothing is marked new.
ERROR storefront ×57 07:08:10–07:09:06: call to payments failed: 500
INFO storefront ×598 06:59:09–07:09:06: served request 600 in 12 ms','There are no earlier logs to compare with, so nothing is marked new.
2 of 2 templates:
ERROR storefront ×57 2026-12-26 07:08:10–2026-12-26 07:09:06: call to payments failed: 500
INFO storefront ×598 2026-12-26 06:59:09–2026-12-26 07:09:06: served request 600 in 12 ms

All records:
2026-12-26T06:59:09.153Z INFO storefront: served request 600 in 12 ms
2026-12-26T06:59:10.153Z INFO storefront: served request 599 in 12 ms
2026-12-26T06:59:11.153Z INFO storefront: served request 598 in 12 ms
2026-12-26T06:59:12.153Z INFO storefront: served request 597 in 12 ms
2026-12-26T06:59:13.153Z INFO storefront: served request 596 in 12 ms
2026-12-26T06:59:14.153Z INFO storefront: served request 595 in 12 ms
2026-12-26T06:59:15.153Z INFO storefront: served request 594 in 12 ms
2026-12-26T06:59:16.153Z INFO storefront: served request 593 in 12 ms
2026-12-26T06:59:17.153Z INFO storefront: served request 592 in 12 ms
2026-12-26T06:59:18.153Z INFO storefront: served request 591 in 12 ms
2026-12-26T06:59:19.153Z INFO storefront: served request 590 in 12 ms
2026-12-26T06:59:20.153Z INFO storefront: served request 589 in 12 ms
2026-12-26T06:59:21.153Z INFO storefront: served request 588 in 12 ms
2026-12-26T06:59:22.153Z INFO storefront: served request 587 in 12 ms
2026-12-26T06:59:23.153Z INFO storefront: served request 586 in 12 ms
2026-12-26T06:59:24.153Z INFO storefront: served request 585 in 12 ms
2026-12-26T06:59:25.153Z INFO storefront: served request 584 in 12 ms
2026-12-26T06:59:26.153Z INFO storefront: served request 583 in 12 ms
2026-12-26T06:59:27.153Z INFO storefront: served request 582 in 12 ms
2026-12-26T06:59:28.153Z INFO storefront: served request 581 in 12 ms
2026-12-26T06:59:29.153Z INFO storefront: served request 580 in 12 ms
2026-12-26T06:59:30.153Z INFO storefront: served request 579 in 12 ms
2026-12-26T06:59:31.153Z INFO storefront: served request 578 in 12 ms
2026-12-26T06:59:32.153Z INFO storefront: served request 577 in 12 ms
2026-12-26T06:59:33.153Z INFO storefront: served request 576 in 12 ms
2026-12-26T06:59:34.153Z INFO storefront: served request 575 in 12 ms
2026-12-26T06:59:35.153Z INFO storefront: served request 574 in 12 ms
2026-12-26T06:59:36.153Z INFO storefront: served request 573 in 12 ms
2026-12-26T06:59:37.153Z INFO storefront: served request 572 in 12 ms
2026-12-26T06:59:38.153Z INFO storefront: served request 571 in 12 ms
2026-12-26T06:59:39.153Z INFO storefront: served request 570 in 12 ms
2026-12-26T06:59:40.153Z INFO storefront: served request 569 in 12 ms
2026-12-26T06:59:41.153Z INFO storefront: served request 568 in 12 ms
2026-12-26T06:59:42.153Z INFO storefront: served request 567 in 12 ms
2026-12-26T06:59:43.153Z INFO storefront: served request 566 in 12 ms
2026-12-26T06:59:44.153Z INFO storefront: served request 565 in 12 ms
2026-12-26T06:59:45.153Z INFO storefront: served request 564 in 12 ms
2026-12-26T06:59:46.153Z INFO storefront: served request 563 in 12 ms
2026-12-26T06:59:47.153Z INFO storefront: served request 562 in 12 ms
2026-12-26T06:59:48.153Z INFO storefront: served request 561 in 12 ms
2026-12-26T06:59:49.153Z INFO storefront: served request 560 in 12 ms
2026-12-26T06:59:50.153Z INFO storefront: served request 559 in 12 ms
2026-12-26T06:59:51.153Z INFO storefront: served request 558 in 12 ms
2026-12-26T06:59:52.153Z INFO storefront: served request 557 in 12 ms
2026-12-26T06:59:53.153Z INFO storefront: served request 556 in 12 ms
2026-12-26T06:59:54.153Z INFO storefront: served request 555 in 12 ms
2026-12-26T06:59:55.153Z INFO storefront: served request 554 in 12 ms
2026-12-26T06:59:56.153Z INFO storefront: served request 553 in 12 ms
2026-12-26T06:59:57.153Z INFO storefront: served request 552 in 12 ms
2026-12-26T06:59:58.153Z INFO storefront: served request 551 in 12 ms
2026-12-26T06:59:59.153Z INFO storefront: served request 550 in 12 ms
2026-12-26T07:00:00.153Z INFO storefront: served request 549 in 12 ms
2026-12-26T07:00:01.153Z INFO storefront: served request 548 in 12 ms
2026-12-26T07:00:02.153Z INFO storefront: served request 547 in 12 ms
2026-12-26T07:00:03.153Z INFO storefront: served request 546 in 12 ms
2026-12-26T07:00:04.153Z INFO storefront: served request 545 in 12 ms
2026-12-26T07:00:05.153Z INFO storefront: served request 544 in 12 ms
2026-12-26T07:00:06.153Z INFO storefront: served request 543 in 12 ms
2026-12-26T07:00:07.153Z INFO storefront: served request 542 in 12 ms
2026-12-26T07:00:08.153Z INFO storefront: served request 541 in 12 ms
2026-12-26T07:00:09.153Z INFO storefront: served request 540 in 12 ms
2026-12-26T07:00:10.153Z INFO storefront: served request 539 in 12 ms
2026-12-26T07:00:11.153Z INFO storefront: served request 538 in 12 ms
2026-12-26T07:00:12.153Z INFO storefront: served request 537 in 12 ms
2026-12-26T07:00:13.153Z INFO storefront: served request 536 in 12 ms
2026-12-26T07:00:14.153Z INFO storefront: served request 535 in 12 ms
2026-12-26T07:00:15.153Z INFO storefront: served request 534 in 12 ms
2026-12-26T07:00:16.153Z INFO storefront: served request 533 in 12 ms
2026-12-26T07:00:17.153Z INFO storefront: served request 532 in 12 ms
2026-12-26T07:00:18.153Z INFO storefront: served request 531 in 12 ms
2026-12-26T07:00:19.153Z INFO storefront: served request 530 in 12 ms
2026-12-26T07:00:20.153Z INFO storefront: served request 529 in 12 ms
2026-12-26T07:00:21.153Z INFO storefront: served request 528 in 12 ms
2026-12-26T07:00:22.153Z INFO storefront: served request 527 in 12 ms
2026-12-26T07:00:23.153Z INFO storefront: served request 526 in 12 ms
2026-12-26T07:00:24.153Z INFO storefront: served request 525 in 12 ms
2026-12-26T07:00:25.153Z INFO storefront: served request 524 in 12 ms
2026-12-26T07:00:26.153Z INFO storefront: served request 523 in 12 ms
2026-12-26T07:00:27.153Z INFO storefront: served request 522 in 12 ms
2026-12-26T07:00:28.153Z INFO storefront: served request 521 in 12 ms
2026-12-26T07:00:29.153Z INFO storefront: served request 520 in 12 ms
2026-12-26T07:00:30.153Z INFO storefront: served request 519 in 12 ms
2026-12-26T07:00:31.153Z INFO storefront: served request 518 in 12 ms
2026-12-26T07:00:32.153Z INFO storefront: served request 517 in 12 ms
2026-12-26T07:00:33.153Z INFO storefront: served request 516 in 12 ms
2026-12-26T07:00:34.153Z INFO storefront: served request 515 in 12 ms
2026-12-26T07:00:35.153Z INFO storefront: served request 514 in 12 ms
2026-12-26T07:00:36.153Z INFO storefront: served request 513 in 12 ms
2026-12-26T07:00:37.153Z INFO storefront: served request 512 in 12 ms
2026-12-26T07:00:38.153Z INFO storefront: served request 511 in 12 ms
2026-12-26T07:00:39.153Z INFO storefront: served request 510 in 12 ms
2026-12-26T07:00:40.153Z INFO storefront: served request 509 in 12 ms
2026-12-26T07:00:41.153Z INFO storefront: served request 508 in 12 ms
2026-12-26T07:00:42.153Z INFO storefront: served request 507 in 12 ms
2026-12-26T07:00:43.153Z INFO storefront: served request 506 in 12 ms
2026-12-26T07:00:44.153Z INFO storefront: served request 505 in 12 ms
2026-12-26T07:00:45.153Z INFO storefront: served request 504 in 12 ms
2026-12-26T07:00:46.153Z INFO storefront: served request 503 in 12 ms
2026-12-26T07:00:47.153Z INFO storefront: served request 502 in 12 ms
2026-12-26T07:00:48.153Z INFO storefront: served request 501 in 12 ms
2026-12-26T07:00:49.153Z INFO storefront: served request 500 in 12 ms
2026-12-26T07:00:50.153Z INFO storefront: served request 499 in 12 ms
2026-12-26T07:00:51.153Z INFO storefront: served request 498 in 12 ms
2026-12-26T07:00:52.153Z INFO storefront: served request 497 in 12 ms
2026-12-26T07:00:53.153Z INFO storefront: served request 496 in 12 ms
2026-12-26T07:00:54.153Z INFO storefront: served request 495 in 12 ms
2026-12-26T07:00:55.153Z INFO storefront: served request 494 in 12 ms
2026-12-26T07:00:56.153Z INFO storefront: served request 493 in 12 ms
2026-12-26T07:00:57.153Z INFO storefront: served request 492 in 12 ms
2026-12-26T07:00:58.153Z INFO storefront: served request 491 in 12 ms
2026-12-26T07:00:59.153Z INFO storefront: served request 490 in 12 ms
2026-12-26T07:01:00.153Z INFO storefront: served request 489 in 12 ms
2026-12-26T07:01:01.153Z INFO storefront: served request 488 in 12 ms
2026-12-26T07:01:02.153Z INFO storefront: served request 487 in 12 ms
2026-12-26T07:01:03.153Z INFO storefront: served request 486 in 12 ms
2026-12-26T07:01:04.153Z INFO storefront: served request 485 in 12 ms
2026-12-26T07:01:05.153Z INFO storefront: served request 484 in 12 ms
2026-12-26T07:01:06.153Z INFO storefront: served request 483 in 12 ms
2026-12-26T07:01:07.153Z INFO storefront: served request 482 in 12 ms
2026-12-26T07:01:08.153Z INFO storefront: served request 481 in 12 ms
2026-12-26T07:01:09.153Z INFO storefront: served request 480 in 12 ms
2026-12-26T07:01:10.153Z INFO storefront: served request 479 in 12 ms
2026-12-26T07:01:11.153Z INFO storefront: served request 478 in 12 ms
2026-12-26T07:01:12.153Z INFO storefront: served request 477 in 12 ms
2026-12-26T07:01:13.153Z INFO storefront: served request 476 in 12 ms
2026-12-26T07:01:14.153Z INFO storefront: served request 475 in 12 ms
2026-12-26T07:01:15.153Z INFO storefront: served request 474 in 12 ms
2026-12-26T07:01:16.153Z INFO storefront: served request 473 in 12 ms
2026-12-26T07:01:17.153Z INFO storefront: served request 472 in 12 ms
2026-12-26T07:01:18.153Z INFO storefront: served request 471 in 12 ms
2026-12-26T07:01:19.153Z INFO storefront: served request 470 in 12 ms
2026-12-26T07:01:20.153Z INFO storefront: served request 469 in 12 ms
2026-12-26T07:01:21.153Z INFO storefront: served request 468 in 12 ms
2026-12-26T07:01:22.153Z INFO storefront: served request 467 in 12 ms
2026-12-26T07:01:23.153Z INFO storefront: served request 466 in 12 ms
2026-12-26T07:01:24.153Z INFO storefront: served request 465 in 12 ms
2026-12-26T07:01:25.153Z INFO storefront: served request 464 in 12 ms
2026-12-26T07:01:26.153Z INFO storefront: served request 463 in 12 ms
2026-12-26T07:01:27.153Z INFO storefront: served request 462 in 12 ms
2026-12-26T07:01:28.153Z INFO storefront: served request 461 in 12 ms
2026-12-26T07:01:29.153Z INFO storefront: served request 460 in 12 ms
2026-12-26T07:01:30.153Z INFO storefront: served request 459 in 12 ms
2026-12-26T07:01:31.153Z INFO storefront: served request 458 in 12 ms
2026-12-26T07:01:32.153Z INFO storefront: served request 457 in 12 ms
2026-12-26T07:01:33.153Z INFO storefront: served request 456 in 12 ms
2026-12-26T07:01:34.153Z INFO storefront: served request 455 in 12 ms
2026-12-26T07:01:35.153Z INFO storefront: served request 454 in 12 ms
2026-12-26T07:01:36.153Z INFO storefront: served request 453 in 12 ms
2026-12-26T07:01:37.153Z INFO storefront: served request 452 in 12 ms
2026-12-26T07:01:38.153Z INFO storefront: served request 451 in 12 ms
2026-12-26T07:01:39.153Z INFO storefront: served request 450 in 12 ms
2026-12-26T07:01:40.153Z INFO storefront: served request 449 in 12 ms
2026-12-26T07:01:41.153Z INFO storefront: served request 448 in 12 ms
2026-12-26T07:01:42.153Z INFO storefront: served request 447 in 12 ms
2026-12-26T07:01:43.153Z INFO storefront: served request 446 in 12 ms
2026-12-26T07:01:44.153Z INFO storefront: served request 445 in 12 ms
2026-12-26T07:01:45.153Z INFO storefront: served request 444 in 12 ms
2026-12-26T07:01:46.153Z INFO storefront: served request 443 in 12 ms
2026-12-26T07:01:47.153Z INFO storefront: served request 442 in 12 ms
2026-12-26T07:01:48.153Z INFO storefront: served request 441 in 12 ms
2026-12-26T07:01:49.153Z INFO storefront: served request 440 in 12 ms
2026-12-26T07:01:50.153Z INFO storefront: served request 439 in 12 ms
2026-12-26T07:01:51.153Z INFO storefront: served request 438 in 12 ms
2026-12-26T07:01:52.153Z INFO storefront: served request 437 in 12 ms
2026-12-26T07:01:53.153Z INFO storefront: served request 436 in 12 ms
2026-12-26T07:01:54.153Z INFO storefront: served request 435 in 12 ms
2026-12-26T07:01:55.153Z INFO storefront: served request 434 in 12 ms
2026-12-26T07:01:56.153Z INFO storefront: served request 433 in 12 ms
2026-12-26T07:01:57.153Z INFO storefront: served request 432 in 12 ms
2026-12-26T07:01:58.153Z INFO storefront: served request 431 in 12 ms
2026-12-26T07:01:59.153Z INFO storefront: served request 430 in 12 ms
2026-12-26T07:02:00.153Z INFO storefront: served request 429 in 12 ms
2026-12-26T07:02:01.153Z INFO storefront: served request 428 in 12 ms
2026-12-26T07:02:02.153Z INFO storefront: served request 427 in 12 ms
2026-12-26T07:02:03.153Z INFO storefront: served request 426 in 12 ms
2026-12-26T07:02:04.153Z INFO storefront: served request 425 in 12 ms
2026-12-26T07:02:05.153Z INFO storefront: served request 424 in 12 ms
2026-12-26T07:02:06.153Z INFO storefront: served request 423 in 12 ms
2026-12-26T07:02:07.153Z INFO storefront: served request 422 in 12 ms
2026-12-26T07:02:08.153Z INFO storefront: served request 421 in 12 ms
2026-12-26T07:02:09.153Z INFO storefront: served request 420 in 12 ms
2026-12-26T07:02:10.153Z INFO storefront: served request 419 in 12 ms
2026-12-26T07:02:11.153Z INFO storefront: served request 418 in 12 ms
2026-12-26T07:02:12.153Z INFO storefront: served request 417 in 12 ms
2026-12-26T07:02:13.153Z INFO storefront: served request 416 in 12 ms
2026-12-26T07:02:14.153Z INFO storefront: served request 415 in 12 ms
2026-12-26T07:02:15.153Z INFO storefront: served request 414 in 12 ms
2026-12-26T07:02:16.153Z INFO storefront: served request 413 in 12 ms
2026-12-26T07:02:17.153Z INFO storefront: served request 412 in 12 ms
2026-12-26T07:02:18.153Z INFO storefront: served request 411 in 12 ms
2026-12-26T07:02:19.153Z INFO storefront: served request 410 in 12 ms
2026-12-26T07:02:20.153Z INFO storefront: served request 409 in 12 ms
2026-12-26T07:02:21.153Z INFO storefront: served request 408 in 12 ms
2026-12-26T07:02:22.153Z INFO storefront: served request 407 in 12 ms
2026-12-26T07:02:23.153Z INFO storefront: served request 406 in 12 ms
2026-12-26T07:02:24.153Z INFO storefront: served request 405 in 12 ms
2026-12-26T07:02:25.153Z INFO storefront: served request 404 in 12 ms
2026-12-26T07:02:26.153Z INFO storefront: served request 403 in 12 ms
2026-12-26T07:02:27.153Z INFO storefront: served request 402 in 12 ms
2026-12-26T07:02:28.153Z INFO storefront: served request 401 in 12 ms
2026-12-26T07:02:29.153Z INFO storefront: served request 400 in 12 ms
2026-12-26T07:02:30.153Z INFO storefront: served request 399 in 12 ms
2026-12-26T07:02:31.153Z INFO storefront: served request 398 in 12 ms
2026-12-26T07:02:32.153Z INFO storefront: served request 397 in 12 ms
2026-12-26T07:02:33.153Z INFO storefront: served request 396 in 12 ms
2026-12-26T07:02:34.153Z INFO storefront: served request 395 in 12 ms
2026-12-26T07:02:35.153Z INFO storefront: served request 394 in 12 ms
2026-12-26T07:02:36.153Z INFO storefront: served request 393 in 12 ms
2026-12-26T07:02:37.153Z INFO storefront: served request 392 in 12 ms
2026-12-26T07:02:38.153Z INFO storefront: served request 391 in 12 ms
2026-12-26T07:02:39.153Z INFO storefront: served request 390 in 12 ms
2026-12-26T07:02:40.153Z INFO storefront: served request 389 in 12 ms
2026-12-26T07:02:41.153Z INFO storefront: served request 388 in 12 ms
2026-12-26T07:02:42.153Z INFO storefront: served request 387 in 12 ms
2026-12-26T07:02:43.153Z INFO storefront: served request 386 in 12 ms
2026-12-26T07:02:44.153Z INFO storefront: served request 385 in 12 ms
2026-12-26T07:02:45.153Z INFO storefront: served request 384 in 12 ms
2026-12-26T07:02:46.153Z INFO storefront: served request 383 in 12 ms
2026-12-26T07:02:47.153Z INFO storefront: served request 382 in 12 ms
2026-12-26T07:02:48.153Z INFO storefront: served request 381 in 12 ms
2026-12-26T07:02:49.153Z INFO storefront: served request 380 in 12 ms
2026-12-26T07:02:50.153Z INFO storefront: served request 379 in 12 ms
2026-12-26T07:02:51.153Z INFO storefront: served request 378 in 12 ms
2026-12-26T07:02:52.153Z INFO storefront: served request 377 in 12 ms
2026-12-26T07:02:53.153Z INFO storefront: served request 376 in 12 ms
2026-12-26T07:02:54.153Z INFO storefront: served request 375 in 12 ms
2026-12-26T07:02:55.153Z INFO storefront: served request 374 in 12 ms
2026-12-26T07:02:56.153Z INFO storefront: served request 373 in 12 ms
2026-12-26T07:02:57.153Z INFO storefront: served request 372 in 12 ms
2026-12-26T07:02:58.153Z INFO storefront: served request 371 in 12 ms
2026-12-26T07:02:59.153Z INFO storefront: served request 370 in 12 ms
2026-12-26T07:03:00.153Z INFO storefront: served request 369 in 12 ms
2026-12-26T07:03:01.153Z INFO storefront: served request 368 in 12 ms
2026-12-26T07:03:02.153Z INFO storefront: served request 367 in 12 ms
2026-12-26T07:03:03.153Z INFO storefront: served request 366 in 12 ms
2026-12-26T07:03:04.153Z INFO storefront: served request 365 in 12 ms
2026-12-26T07:03:05.153Z INFO storefront: served request 364 in 12 ms
2026-12-26T07:03:06.153Z INFO storefront: served request 363 in 12 ms
2026-12-26T07:03:07.153Z INFO storefront: served request 362 in 12 ms
2026-12-26T07:03:08.153Z INFO storefront: served request 361 in 12 ms
2026-12-26T07:03:09.153Z INFO storefront: served request 360 in 12 ms
2026-12-26T07:03:10.153Z INFO storefront: served request 359 in 12 ms
2026-12-26T07:03:11.153Z INFO storefront: served request 358 in 12 ms
2026-12-26T07:03:12.153Z INFO storefront: served request 357 in 12 ms
2026-12-26T07:03:13.153Z INFO storefront: served request 356 in 12 ms
2026-12-26T07:03:14.153Z INFO storefront: served request 355 in 12 ms
2026-12-26T07:03:15.153Z INFO storefront: served request 354 in 12 ms
2026-12-26T07:03:16.153Z INFO storefront: served request 353 in 12 ms
2026-12-26T07:03:17.153Z INFO storefront: served request 352 in 12 ms
2026-12-26T07:03:18.153Z INFO storefront: served request 351 in 12 ms
2026-12-26T07:03:19.153Z INFO storefront: served request 350 in 12 ms
2026-12-26T07:03:20.153Z INFO storefront: served request 349 in 12 ms
2026-12-26T07:03:21.153Z INFO storefront: served request 348 in 12 ms
2026-12-26T07:03:22.153Z INFO storefront: served request 347 in 12 ms
2026-12-26T07:03:23.153Z INFO storefront: served request 346 in 12 ms
2026-12-26T07:03:24.153Z INFO storefront: served request 345 in 12 ms
2026-12-26T07:03:25.153Z INFO storefront: served request 344 in 12 ms
2026-12-26T07:03:26.153Z INFO storefront: served request 343 in 12 ms
2026-12-26T07:03:27.153Z INFO storefront: served request 342 in 12 ms
2026-12-26T07:03:28.153Z INFO storefront: served request 341 in 12 ms
2026-12-26T07:03:29.153Z INFO storefront: served request 340 in 12 ms
2026-12-26T07:03:30.153Z INFO storefront: served request 339 in 12 ms
2026-12-26T07:03:31.153Z INFO storefront: served request 338 in 12 ms
2026-12-26T07:03:32.153Z INFO storefront: served request 337 in 12 ms
2026-12-26T07:03:33.153Z INFO storefront: served request 336 in 12 ms
2026-12-26T07:03:34.153Z INFO storefront: served request 335 in 12 ms
2026-12-26T07:03:35.153Z INFO storefront: served request 334 in 12 ms
2026-12-26T07:03:36.153Z INFO storefront: served request 333 in 12 ms
2026-12-26T07:03:37.153Z INFO storefront: served request 332 in 12 ms
2026-12-26T07:03:38.153Z INFO storefront: served request 331 in 12 ms
2026-12-26T07:03:39.153Z INFO storefront: served request 330 in 12 ms
2026-12-26T07:03:40.153Z INFO storefront: served request 329 in 12 ms
2026-12-26T07:03:41.153Z INFO storefront: served request 328 in 12 ms
2026-12-26T07:03:42.153Z INFO storefront: served request 327 in 12 ms
2026-12-26T07:03:43.153Z INFO storefront: served request 326 in 12 ms
2026-12-26T07:03:44.153Z INFO storefront: served request 325 in 12 ms
2026-12-26T07:03:45.153Z INFO storefront: served request 324 in 12 ms
2026-12-26T07:03:46.153Z INFO storefront: served request 323 in 12 ms
2026-12-26T07:03:47.153Z INFO storefront: served request 322 in 12 ms
2026-12-26T07:03:48.153Z INFO storefront: served request 321 in 12 ms
2026-12-26T07:03:49.153Z INFO storefront: served request 320 in 12 ms
2026-12-26T07:03:50.153Z INFO storefront: served request 319 in 12 ms
2026-12-26T07:03:51.153Z INFO storefront: served request 318 in 12 ms
2026-12-26T07:03:52.153Z INFO storefront: served request 317 in 12 ms
2026-12-26T07:03:53.153Z INFO storefront: served request 316 in 12 ms
2026-12-26T07:03:54.153Z INFO storefront: served request 315 in 12 ms
2026-12-26T07:03:55.153Z INFO storefront: served request 314 in 12 ms
2026-12-26T07:03:56.153Z INFO storefront: served request 313 in 12 ms
2026-12-26T07:03:57.153Z INFO storefront: served request 312 in 12 ms
2026-12-26T07:03:58.153Z INFO storefront: served request 311 in 12 ms
2026-12-26T07:03:59.153Z INFO storefront: served request 310 in 12 ms
2026-12-26T07:04:00.153Z INFO storefront: served request 309 in 12 ms
2026-12-26T07:04:01.153Z INFO storefront: served request 308 in 12 ms
2026-12-26T07:04:02.153Z INFO storefront: served request 307 in 12 ms
2026-12-26T07:04:03.153Z INFO storefront: served request 306 in 12 ms
2026-12-26T07:04:04.153Z INFO storefront: served request 305 in 12 ms
2026-12-26T07:04:05.153Z INFO storefront: served request 304 in 12 ms
2026-12-26T07:04:06.153Z INFO storefront: served request 303 in 12 ms
2026-12-26T07:04:07.153Z INFO storefront: served request 302 in 12 ms
2026-12-26T07:04:08.153Z INFO storefront: served request 301 in 12 ms
2026-12-26T07:04:09.153Z INFO storefront: served request 300 in 12 ms
2026-12-26T07:04:10.153Z INFO storefront: served request 299 in 12 ms
2026-12-26T07:04:11.153Z INFO storefront: served request 298 in 12 ms
2026-12-26T07:04:12.153Z INFO storefront: served request 297 in 12 ms
2026-12-26T07:04:13.153Z INFO storefront: served request 296 in 12 ms
2026-12-26T07:04:14.153Z INFO storefront: served request 295 in 12 ms
2026-12-26T07:04:15.153Z INFO storefront: served request 294 in 12 ms
2026-12-26T07:04:16.153Z INFO storefront: served request 293 in 12 ms
2026-12-26T07:04:17.153Z INFO storefront: served request 292 in 12 ms
2026-12-26T07:04:18.153Z INFO storefront: served request 291 in 12 ms
2026-12-26T07:04:19.153Z INFO storefront: served request 290 in 12 ms
2026-12-26T07:04:20.153Z INFO storefront: served request 289 in 12 ms
2026-12-26T07:04:21.153Z INFO storefront: served request 288 in 12 ms
2026-12-26T07:04:22.153Z INFO storefront: served request 287 in 12 ms
2026-12-26T07:04:23.153Z INFO storefront: served request 286 in 12 ms
2026-12-26T07:04:24.153Z INFO storefront: served request 285 in 12 ms
2026-12-26T07:04:25.153Z INFO storefront: served request 284 in 12 ms
2026-12-26T07:04:26.153Z INFO storefront: served request 283 in 12 ms
2026-12-26T07:04:27.153Z INFO storefront: served request 282 in 12 ms
2026-12-26T07:04:28.153Z INFO storefront: served request 281 in 12 ms
2026-12-26T07:04:29.153Z INFO storefront: served request 280 in 12 ms
2026-12-26T07:04:30.153Z INFO storefront: served request 279 in 12 ms
2026-12-26T07:04:31.153Z INFO storefront: served request 278 in 12 ms
2026-12-26T07:04:32.153Z INFO storefront: served request 277 in 12 ms
2026-12-26T07:04:33.153Z INFO storefront: served request 276 in 12 ms
2026-12-26T07:04:34.153Z INFO storefront: served request 275 in 12 ms
2026-12-26T07:04:35.153Z INFO storefront: served request 274 in 12 ms
2026-12-26T07:04:36.153Z INFO storefront: served request 273 in 12 ms
2026-12-26T07:04:37.153Z INFO storefront: served request 272 in 12 ms
2026-12-26T07:04:38.153Z INFO storefront: served request 271 in 12 ms
2026-12-26T07:04:39.153Z INFO storefront: served request 270 in 12 ms
2026-12-26T07:04:40.153Z INFO storefront: served request 269 in 12 ms
2026-12-26T07:04:41.153Z INFO storefront: served request 268 in 12 ms
2026-12-26T07:04:42.153Z INFO storefront: served request 267 in 12 ms
2026-12-26T07:04:43.153Z INFO storefront: served request 266 in 12 ms
2026-12-26T07:04:44.153Z INFO storefront: served request 265 in 12 ms
2026-12-26T07:04:45.153Z INFO storefront: served request 264 in 12 ms
2026-12-26T07:04:46.153Z INFO storefront: served request 263 in 12 ms
2026-12-26T07:04:47.153Z INFO storefront: served request 262 in 12 ms
2026-12-26T07:04:48.153Z INFO storefront: served request 261 in 12 ms
2026-12-26T07:04:49.153Z INFO storefront: served request 260 in 12 ms
2026-12-26T07:04:50.153Z INFO storefront: served request 259 in 12 ms
2026-12-26T07:04:51.153Z INFO storefront: served request 258 in 12 ms
2026-12-26T07:04:52.153Z INFO storefront: served request 257 in 12 ms
2026-12-26T07:04:53.153Z INFO storefront: served request 256 in 12 ms
2026-12-26T07:04:54.153Z INFO storefront: served request 255 in 12 ms
2026-12-26T07:04:55.153Z INFO storefront: served request 254 in 12 ms
2026-12-26T07:04:56.153Z INFO storefront: served request 253 in 12 ms
2026-12-26T07:04:57.153Z INFO storefront: served request 252 in 12 ms
2026-12-26T07:04:58.153Z INFO storefront: served request 251 in 12 ms
2026-12-26T07:04:59.153Z INFO storefront: served request 250 in 12 ms
2026-12-26T07:05:00.153Z INFO storefront: served request 249 in 12 ms
2026-12-26T07:05:01.153Z INFO storefront: served request 248 in 12 ms
2026-12-26T07:05:02.153Z INFO storefront: served request 247 in 12 ms
2026-12-26T07:05:03.153Z INFO storefront: served request 246 in 12 ms
2026-12-26T07:05:04.153Z INFO storefront: served request 245 in 12 ms
2026-12-26T07:05:05.153Z INFO storefront: served request 244 in 12 ms
2026-12-26T07:05:06.153Z INFO storefront: served request 243 in 12 ms
2026-12-26T07:05:07.153Z INFO storefront: served request 242 in 12 ms
2026-12-26T07:05:08.153Z INFO storefront: served request 241 in 12 ms
2026-12-26T07:05:09.153Z INFO storefront: served request 240 in 12 ms
2026-12-26T07:05:10.153Z INFO storefront: served request 239 in 12 ms
2026-12-26T07:05:11.153Z INFO storefront: served request 238 in 12 ms
2026-12-26T07:05:12.153Z INFO storefront: served request 237 in 12 ms
2026-12-26T07:05:13.153Z INFO storefront: served request 236 in 12 ms
2026-12-26T07:05:14.153Z INFO storefront: served request 235 in 12 ms
2026-12-26T07:05:15.153Z INFO storefront: served request 234 in 12 ms
2026-12-26T07:05:16.153Z INFO storefront: served request 233 in 12 ms
2026-12-26T07:05:17.153Z INFO storefront: served request 232 in 12 ms
2026-12-26T07:05:18.153Z INFO storefront: served request 231 in 12 ms
2026-12-26T07:05:19.153Z INFO storefront: served request 230 in 12 ms
2026-12-26T07:05:20.153Z INFO storefront: served request 229 in 12 ms
2026-12-26T07:05:21.153Z INFO storefront: served request 228 in 12 ms
2026-12-26T07:05:22.153Z INFO storefront: served request 227 in 12 ms
2026-12-26T07:05:23.153Z INFO storefront: served request 226 in 12 ms
2026-12-26T07:05:24.153Z INFO storefront: served request 225 in 12 ms
2026-12-26T07:05:25.153Z INFO storefront: served request 224 in 12 ms
2026-12-26T07:05:26.153Z INFO storefront: served request 223 in 12 ms
2026-12-26T07:05:27.153Z INFO storefront: served request 222 in 12 ms
2026-12-26T07:05:28.153Z INFO storefront: served request 221 in 12 ms
2026-12-26T07:05:29.153Z INFO storefront: served request 220 in 12 ms
2026-12-26T07:05:30.153Z INFO storefront: served request 219 in 12 ms
2026-12-26T07:05:31.153Z INFO storefront: served request 218 in 12 ms
2026-12-26T07:05:32.153Z INFO storefront: served request 217 in 12 ms
2026-12-26T07:05:33.153Z INFO storefront: served request 216 in 12 ms
2026-12-26T07:05:34.153Z INFO storefront: served request 215 in 12 ms
2026-12-26T07:05:35.153Z INFO storefront: served request 214 in 12 ms
2026-12-26T07:05:36.153Z INFO storefront: served request 213 in 12 ms
2026-12-26T07:05:37.153Z INFO storefront: served request 212 in 12 ms
2026-12-26T07:05:38.153Z INFO storefront: served request 211 in 12 ms
2026-12-26T07:05:39.153Z INFO storefront: served request 210 in 12 ms
2026-12-26T07:05:40.153Z INFO storefront: served request 209 in 12 ms
2026-12-26T07:05:41.153Z INFO storefront: served request 208 in 12 ms
2026-12-26T07:05:42.153Z INFO storefront: served request 207 in 12 ms
2026-12-26T07:05:43.153Z INFO storefront: served request 206 in 12 ms
2026-12-26T07:05:44.153Z INFO storefront: served request 205 in 12 ms
2026-12-26T07:05:45.153Z INFO storefront: served request 204 in 12 ms
2026-12-26T07:05:46.153Z INFO storefront: served request 203 in 12 ms
2026-12-26T07:05:47.153Z INFO storefront: served request 202 in 12 ms
2026-12-26T07:05:48.153Z INFO storefront: served request 201 in 12 ms
2026-12-26T07:05:49.153Z INFO storefront: served request 200 in 12 ms
2026-12-26T07:05:50.153Z INFO storefront: served request 199 in 12 ms
2026-12-26T07:05:51.153Z INFO storefront: served request 198 in 12 ms
2026-12-26T07:05:52.153Z INFO storefront: served request 197 in 12 ms
2026-12-26T07:05:53.153Z INFO storefront: served request 196 in 12 ms
2026-12-26T07:05:54.153Z INFO storefront: served request 195 in 12 ms
2026-12-26T07:05:55.153Z INFO storefront: served request 194 in 12 ms
2026-12-26T07:05:56.153Z INFO storefront: served request 193 in 12 ms
2026-12-26T07:05:57.153Z INFO storefront: served request 192 in 12 ms
2026-12-26T07:05:58.153Z INFO storefront: served request 191 in 12 ms
2026-12-26T07:05:59.153Z INFO storefront: served request 190 in 12 ms
2026-12-26T07:06:00.153Z INFO storefront: served request 189 in 12 ms
2026-12-26T07:06:01.153Z INFO storefront: served request 188 in 12 ms
2026-12-26T07:06:02.153Z INFO storefront: served request 187 in 12 ms
2026-12-26T07:06:03.153Z INFO storefront: served request 186 in 12 ms
2026-12-26T07:06:04.153Z INFO storefront: served request 185 in 12 ms
2026-12-26T07:06:05.153Z INFO storefront: served request 184 in 12 ms
2026-12-26T07:06:06.153Z INFO storefront: served request 183 in 12 ms
2026-12-26T07:06:07.153Z INFO storefront: served request 182 in 12 ms
2026-12-26T07:06:08.153Z INFO storefront: served request 181 in 12 ms
2026-12-26T07:06:09.153Z INFO storefront: served request 180 in 12 ms
2026-12-26T07:06:10.153Z INFO storefront: served request 179 in 12 ms
2026-12-26T07:06:11.153Z INFO storefront: served request 178 in 12 ms
2026-12-26T07:06:12.153Z INFO storefront: served request 177 in 12 ms
2026-12-26T07:06:13.153Z INFO storefront: served request 176 in 12 ms
2026-12-26T07:06:14.153Z INFO storefront: served request 175 in 12 ms
2026-12-26T07:06:15.153Z INFO storefront: served request 174 in 12 ms
2026-12-26T07:06:16.153Z INFO storefront: served request 173 in 12 ms
2026-12-26T07:06:17.153Z INFO storefront: served request 172 in 12 ms
2026-12-26T07:06:18.153Z INFO storefront: served request 171 in 12 ms
2026-12-26T07:06:19.153Z INFO storefront: served request 170 in 12 ms
2026-12-26T07:06:20.153Z INFO storefront: served request 169 in 12 ms
2026-12-26T07:06:21.153Z INFO storefront: served request 168 in 12 ms
2026-12-26T07:06:22.153Z INFO storefront: served request 167 in 12 ms
2026-12-26T07:06:23.153Z INFO storefront: served request 166 in 12 ms
2026-12-26T07:06:24.153Z INFO storefront: served request 165 in 12 ms
2026-12-26T07:06:25.153Z INFO storefront: served request 164 in 12 ms
2026-12-26T07:06:26.153Z INFO storefront: served request 163 in 12 ms
2026-12-26T07:06:27.153Z INFO storefront: served request 162 in 12 ms
2026-12-26T07:06:28.153Z INFO storefront: served request 161 in 12 ms
2026-12-26T07:06:29.153Z INFO storefront: served request 160 in 12 ms
2026-12-26T07:06:30.153Z INFO storefront: served request 159 in 12 ms
2026-12-26T07:06:31.153Z INFO storefront: served request 158 in 12 ms
2026-12-26T07:06:32.153Z INFO storefront: served request 157 in 12 ms
2026-12-26T07:06:33.153Z INFO storefront: served request 156 in 12 ms
2026-12-26T07:06:34.153Z INFO storefront: served request 155 in 12 ms
2026-12-26T07:06:35.153Z INFO storefront: served request 154 in 12 ms
2026-12-26T07:06:36.153Z INFO storefront: served request 153 in 12 ms
2026-12-26T07:06:37.153Z INFO storefront: served request 152 in 12 ms
2026-12-26T07:06:38.153Z INFO storefront: served request 151 in 12 ms
2026-12-26T07:06:39.153Z INFO storefront: served request 150 in 12 ms
2026-12-26T07:06:40.153Z INFO storefront: served request 149 in 12 ms
2026-12-26T07:06:41.153Z INFO storefront: served request 148 in 12 ms
2026-12-26T07:06:42.153Z INFO storefront: served request 147 in 12 ms
2026-12-26T07:06:43.153Z INFO storefront: served request 146 in 12 ms
2026-12-26T07:06:44.153Z INFO storefront: served request 145 in 12 ms
2026-12-26T07:06:45.153Z INFO storefront: served request 144 in 12 ms
2026-12-26T07:06:46.153Z INFO storefront: served request 143 in 12 ms
2026-12-26T07:06:47.153Z INFO storefront: served request 142 in 12 ms
2026-12-26T07:06:48.153Z INFO storefront: served request 141 in 12 ms
2026-12-26T07:06:49.153Z INFO storefront: served request 140 in 12 ms
2026-12-26T07:06:50.153Z INFO storefront: served request 139 in 12 ms
2026-12-26T07:06:51.153Z INFO storefront: served request 138 in 12 ms
2026-12-26T07:06:52.153Z INFO storefront: served request 137 in 12 ms
2026-12-26T07:06:53.153Z INFO storefront: served request 136 in 12 ms
2026-12-26T07:06:54.153Z INFO storefront: served request 135 in 12 ms
2026-12-26T07:06:55.153Z INFO storefront: served request 134 in 12 ms
2026-12-26T07:06:56.153Z INFO storefront: served request 133 in 12 ms
2026-12-26T07:06:57.153Z INFO storefront: served request 132 in 12 ms
2026-12-26T07:06:58.153Z INFO storefront: served request 131 in 12 ms
2026-12-26T07:06:59.153Z INFO storefront: served request 130 in 12 ms
2026-12-26T07:07:00.153Z INFO storefront: served request 129 in 12 ms
2026-12-26T07:07:01.153Z INFO storefront: served request 128 in 12 ms
2026-12-26T07:07:02.153Z INFO storefront: served request 127 in 12 ms
2026-12-26T07:07:03.153Z INFO storefront: served request 126 in 12 ms
2026-12-26T07:07:04.153Z INFO storefront: served request 125 in 12 ms
2026-12-26T07:07:05.153Z INFO storefront: served request 124 in 12 ms
2026-12-26T07:07:06.153Z INFO storefront: served request 123 in 12 ms
2026-12-26T07:07:07.153Z INFO storefront: served request 122 in 12 ms
2026-12-26T07:07:08.153Z INFO storefront: served request 121 in 12 ms
2026-12-26T07:07:09.153Z INFO storefront: served request 120 in 12 ms
2026-12-26T07:07:10.153Z INFO storefront: served request 119 in 12 ms
2026-12-26T07:07:11.153Z INFO storefront: served request 118 in 12 ms
2026-12-26T07:07:12.153Z INFO storefront: served request 117 in 12 ms
2026-12-26T07:07:13.153Z INFO storefront: served request 116 in 12 ms
2026-12-26T07:07:14.153Z INFO storefront: served request 115 in 12 ms
2026-12-26T07:07:15.153Z INFO storefront: served request 114 in 12 ms
2026-12-26T07:07:16.153Z INFO storefront: served request 113 in 12 ms
2026-12-26T07:07:17.153Z INFO storefront: served request 112 in 12 ms
2026-12-26T07:07:18.153Z INFO storefront: served request 111 in 12 ms
2026-12-26T07:07:19.153Z INFO storefront: served request 110 in 12 ms
2026-12-26T07:07:20.153Z INFO storefront: served request 109 in 12 ms
2026-12-26T07:07:21.153Z INFO storefront: served request 108 in 12 ms
2026-12-26T07:07:22.153Z INFO storefront: served request 107 in 12 ms
2026-12-26T07:07:23.153Z INFO storefront: served request 106 in 12 ms
2026-12-26T07:07:24.153Z INFO storefront: served request 105 in 12 ms
2026-12-26T07:07:25.153Z INFO storefront: served request 104 in 12 ms
2026-12-26T07:07:26.153Z INFO storefront: served request 103 in 12 ms
2026-12-26T07:07:27.153Z INFO storefront: served request 102 in 12 ms
2026-12-26T07:07:28.153Z INFO storefront: served request 101 in 12 ms
2026-12-26T07:07:29.153Z INFO storefront: served request 100 in 12 ms
2026-12-26T07:07:30.153Z INFO storefront: served request 99 in 12 ms
2026-12-26T07:07:31.153Z INFO storefront: served request 98 in 12 ms
2026-12-26T07:07:32.153Z INFO storefront: served request 97 in 12 ms
2026-12-26T07:07:33.153Z INFO storefront: served request 96 in 12 ms
2026-12-26T07:07:34.153Z INFO storefront: served request 95 in 12 ms
2026-12-26T07:07:35.153Z INFO storefront: served request 94 in 12 ms
2026-12-26T07:07:36.153Z INFO storefront: served request 93 in 12 ms
2026-12-26T07:07:37.153Z INFO storefront: served request 92 in 12 ms
2026-12-26T07:07:38.153Z INFO storefront: served request 91 in 12 ms
2026-12-26T07:07:39.153Z INFO storefront: served request 90 in 12 ms
2026-12-26T07:07:40.153Z INFO storefront: served request 89 in 12 ms
2026-12-26T07:07:41.153Z INFO storefront: served request 88 in 12 ms
2026-12-26T07:07:42.153Z INFO storefront: served request 87 in 12 ms
2026-12-26T07:07:43.153Z INFO storefront: served request 86 in 12 ms
2026-12-26T07:07:44.153Z INFO storefront: served request 85 in 12 ms
2026-12-26T07:07:45.153Z INFO storefront: served request 84 in 12 ms
2026-12-26T07:07:46.153Z INFO storefront: served request 83 in 12 ms
2026-12-26T07:07:47.153Z INFO storefront: served request 82 in 12 ms
2026-12-26T07:07:48.153Z INFO storefront: served request 81 in 12 ms
2026-12-26T07:07:49.153Z INFO storefront: served request 80 in 12 ms
2026-12-26T07:07:50.153Z INFO storefront: served request 79 in 12 ms
2026-12-26T07:07:51.153Z INFO storefront: served request 78 in 12 ms
2026-12-26T07:07:52.153Z INFO storefront: served request 77 in 12 ms
2026-12-26T07:07:53.153Z INFO storefront: served request 76 in 12 ms
2026-12-26T07:07:54.153Z INFO storefront: served request 75 in 12 ms
2026-12-26T07:07:55.153Z INFO storefront: served request 74 in 12 ms
2026-12-26T07:07:56.153Z INFO storefront: served request 73 in 12 ms
2026-12-26T07:07:57.153Z INFO storefront: served request 72 in 12 ms
2026-12-26T07:07:58.153Z INFO storefront: served request 71 in 12 ms
2026-12-26T07:07:59.153Z INFO storefront: served request 70 in 12 ms
2026-12-26T07:08:00.153Z INFO storefront: served request 69 in 12 ms
2026-12-26T07:08:01.153Z INFO storefront: served request 68 in 12 ms
2026-12-26T07:08:02.153Z INFO storefront: served request 67 in 12 ms
2026-12-26T07:08:03.153Z INFO storefront: served request 66 in 12 ms
2026-12-26T07:08:04.153Z INFO storefront: served request 65 in 12 ms
2026-12-26T07:08:05.153Z INFO storefront: served request 64 in 12 ms
2026-12-26T07:08:06.153Z INFO storefront: served request 63 in 12 ms
2026-12-26T07:08:07.153Z INFO storefront: served request 62 in 12 ms
2026-12-26T07:08:08.153Z INFO storefront: served request 61 in 12 ms
2026-12-26T07:08:09.153Z INFO storefront: served request 60 in 12 ms
2026-12-26T07:08:10.153Z INFO storefront: served request 59 in 12 ms
2026-12-26T07:08:10.153Z ERROR storefront: call to payments failed: 500
2026-12-26T07:08:11.153Z INFO storefront: served request 58 in 12 ms
2026-12-26T07:08:11.153Z ERROR storefront: call to payments failed: 500
2026-12-26T07:08:12.153Z INFO storefront: served request 57 in 12 ms
2026-12-26T07:08:12.153Z ERROR storefront: call to payments failed: 500
2026-12-26T07:08:13.153Z INFO storefront: served request 56 in 12 ms
2026-12-26T07:08:13.153Z ERROR storefront: call to payments failed: 500
2026-12-26T07:08:14.153Z INFO storefront: served request 55 in 12 ms
2026-12-26T07:08:14.153Z ERROR storefront: call to payments failed: 500
2026-12-26T07:08:15.153Z INFO storefront: served request 54 in 12 ms
2026-12-26T07:08:15.153Z ERROR storefront: call to payments failed: 500
2026-12-26T07:08:16.153Z INFO storefront: served request 53 in 12 ms
2026-12-26T07:08:16.153Z ERROR storefront: call to payments failed: 500
2026-12-26T07:08:17.153Z INFO storefront: served request 52 in 12 ms
2026-12-26T07:08:17.153Z ERROR storefront: call to payments failed: 500
2026-12-26T07:08:18.153Z INFO storefront: served request 51 in 12 ms
2026-12-26T07:08:18.153Z ERROR storefront: call to payments failed: 500
2026-12-26T07:08:19.153Z INFO storefront: served request 50 in 12 ms
2026-12-26T07:08:19.153Z ERROR storefront: call to payments failed: 500
2026-12-26T07:08:20.153Z INFO storefront: served request 49 in 12 ms
2026-12-26T07:08:20.153Z ERROR storefront: call to payments failed: 500
2026-12-26T07:08:21.153Z INFO storefront: served request 48 in 12 ms
2026-12-26T07:08:21.153Z ERROR storefront: call to payments failed: 500
2026-12-26T07:08:22.153Z INFO storefront: served request 47 in 12 ms
2026-12-26T07:08:22.153Z ERROR storefront: call to payments failed: 500
2026-12-26T07:08:23.153Z INFO storefront: served request 46 in 12 ms
2026-12-26T07:08:23.153Z ERROR storefront: call to payments failed: 500
2026-12-26T07:08:24.153Z INFO storefront: served request 45 in 12 ms
2026-12-26T07:08:24.153Z ERROR storefront: call to payments failed: 500
2026-12-26T07:08:25.153Z INFO storefront: served request 44 in 12 ms
2026-12-26T07:08:25.153Z ERROR storefront: call to payments failed: 500
2026-12-26T07:08:26.153Z INFO storefront: served request 43 in 12 ms
2026-12-26T07:08:26.153Z ERROR storefront: call to payments failed: 500
2026-12-26T07:08:27.153Z INFO storefront: served request 42 in 12 ms
2026-12-26T07:08:27.153Z ERROR storefront: call to payments failed: 500
2026-12-26T07:08:28.153Z INFO storefront: served request 41 in 12 ms
2026-12-26T07:08:28.153Z ERROR storefront: call to payments failed: 500
2026-12-26T07:08:29.153Z INFO storefront: served request 40 in 12 ms
2026-12-26T07:08:29.153Z ERROR storefront: call to payments failed: 500
2026-12-26T07:08:30.153Z INFO storefront: served request 39 in 12 ms
2026-12-26T07:08:30.153Z ERROR storefront: call to payments failed: 500
2026-12-26T07:08:31.153Z INFO storefront: served request 38 in 12 ms
2026-12-26T07:08:31.153Z ERROR storefront: call to payments failed: 500
2026-12-26T07:08:32.153Z INFO storefront: served request 37 in 12 ms
2026-12-26T07:08:32.153Z ERROR storefront: call to payments failed: 500
2026-12-26T07:08:33.153Z INFO storefront: served request 36 in 12 ms
2026-12-26T07:08:33.153Z ERROR storefront: call to payments failed: 500
2026-12-26T07:08:34.153Z INFO storefront: served request 35 in 12 ms
2026-12-26T07:08:34.153Z ERROR storefront: call to payments failed: 500
2026-12-26T07:08:35.153Z INFO storefront: served request 34 in 12 ms
2026-12-26T07:08:35.153Z ERROR storefront: call to payments failed: 500
2026-12-26T07:08:36.153Z INFO storefront: served request 33 in 12 ms
2026-12-26T07:08:36.153Z ERROR storefront: call to payments failed: 500
2026-12-26T07:08:37.153Z INFO storefront: served request 32 in 12 ms
2026-12-26T07:08:37.153Z ERROR storefront: call to payments failed: 500
2026-12-26T07:08:38.153Z INFO storefront: served request 31 in 12 ms
2026-12-26T07:08:38.153Z ERROR storefront: call to payments failed: 500
2026-12-26T07:08:39.153Z INFO storefront: served request 30 in 12 ms
2026-12-26T07:08:39.153Z ERROR storefront: call to payments failed: 500
2026-12-26T07:08:40.153Z INFO storefront: served request 29 in 12 ms
2026-12-26T07:08:40.153Z ERROR storefront: call to payments failed: 500
2026-12-26T07:08:41.153Z INFO storefront: served request 28 in 12 ms
2026-12-26T07:08:41.153Z ERROR storefront: call to payments failed: 500
2026-12-26T07:08:42.153Z INFO storefront: served request 27 in 12 ms
2026-12-26T07:08:42.153Z ERROR storefront: call to payments failed: 500
2026-12-26T07:08:43.153Z INFO storefront: served request 26 in 12 ms
2026-12-26T07:08:43.153Z ERROR storefront: call to payments failed: 500
2026-12-26T07:08:44.153Z INFO storefront: served request 25 in 12 ms
2026-12-26T07:08:44.153Z ERROR storefront: call to payments failed: 500
2026-12-26T07:08:45.153Z INFO storefront: served request 24 in 12 ms
2026-12-26T07:08:45.153Z ERROR storefront: call to payments failed: 500
2026-12-26T07:08:46.153Z INFO storefront: served request 23 in 12 ms
2026-12-26T07:08:46.153Z ERROR storefront: call to payments failed: 500
2026-12-26T07:08:47.153Z INFO storefront: served request 22 in 12 ms
2026-12-26T07:08:47.153Z ERROR storefront: call to payments failed: 500
2026-12-26T07:08:48.153Z INFO storefront: served request 21 in 12 ms
2026-12-26T07:08:48.153Z ERROR storefront: call to payments failed: 500
2026-12-26T07:08:49.153Z INFO storefront: served request 20 in 12 ms
2026-12-26T07:08:49.153Z ERROR storefront: call to payments failed: 500
2026-12-26T07:08:50.153Z INFO storefront: served request 19 in 12 ms
2026-12-26T07:08:50.153Z ERROR storefront: call to payments failed: 500
2026-12-26T07:08:51.153Z INFO storefront: served request 18 in 12 ms
2026-12-26T07:08:51.153Z ERROR storefront: call to payments failed: 500
2026-12-26T07:08:52.153Z INFO storefront: served request 17 in 12 ms
2026-12-26T07:08:52.153Z ERROR storefront: call to payments failed: 500
2026-12-26T07:08:53.153Z INFO storefront: served request 16 in 12 ms
2026-12-26T07:08:53.153Z ERROR storefront: call to payments failed: 500
2026-12-26T07:08:54.153Z INFO storefront: served request 15 in 12 ms
2026-12-26T07:08:54.153Z ERROR storefront: call to payments failed: 500
2026-12-26T07:08:55.153Z INFO storefront: served request 14 in 12 ms
2026-12-26T07:08:55.153Z ERROR storefront: call to payments failed: 500
2026-12-26T07:08:56.153Z INFO storefront: served request 13 in 12 ms
2026-12-26T07:08:56.153Z ERROR storefront: call to payments failed: 500
2026-12-26T07:08:57.153Z INFO storefront: served request 12 in 12 ms
2026-12-26T07:08:57.153Z ERROR storefront: call to payments failed: 500
2026-12-26T07:08:58.153Z INFO storefront: served request 11 in 12 ms
2026-12-26T07:08:58.153Z ERROR storefront: call to payments failed: 500
2026-12-26T07:08:59.153Z INFO storefront: served request 10 in 12 ms
2026-12-26T07:08:59.153Z ERROR storefront: call to payments failed: 500
2026-12-26T07:09:00.153Z INFO storefront: served request 9 in 12 ms
2026-12-26T07:09:00.153Z ERROR storefront: call to payments failed: 500
2026-12-26T07:09:01.153Z INFO storefront: served request 8 in 12 ms
2026-12-26T07:09:01.153Z ERROR storefront: call to payments failed: 500
2026-12-26T07:09:02.153Z INFO storefront: served request 7 in 12 ms
2026-12-26T07:09:02.153Z ERROR storefront: call to payments failed: 500
2026-12-26T07:09:03.153Z INFO storefront: served request 6 in 12 ms
2026-12-26T07:09:03.153Z ERROR storefront: call to payments failed: 500
2026-12-26T07:09:04.153Z INFO storefront: served request 5 in 12 ms
2026-12-26T07:09:04.153Z ERROR storefront: call to payments failed: 500
2026-12-26T07:09:05.153Z INFO storefront: served request 4 in 12 ms
2026-12-26T07:09:05.153Z ERROR storefront: call to payments failed: 500
2026-12-26T07:09:06.153Z INFO storefront: served request 3 in 12 ms
2026-12-26T07:09:06.153Z ERROR storefront: call to payments failed: 500',NULL,NULL,1.79826895455165290836e+09);
INSERT INTO "evidence" VALUES('incident-19f8abd5b72542c297bd20c2aa46a817',1,'alert','CartErrors','ok','CartErrors began to fire at 2026-12-26T07:09:14Z
{alertname="CartErrors",service="basket",severity="critical"} CartErrors is firing','{alertname="CartErrors",service="basket",severity="critical"} {''summary'': ''CartErrors is firing''}',NULL,NULL,1.79826895485167908674e+09);
INSERT INTO "evidence" VALUES('incident-19f8abd5b72542c297bd20c2aa46a817',2,'search_logs','logs from 2026-12-26T07:04:14Z to 2026-12-26T07:09:14Z','ok','114 errors and 0 warnings in 708 log records from 2026-12-26T07:04:14Z to 2026-12-26T07:09:14Z. 4 kinds, 2 new; one example of each:
NEW and (was N) compare with 2026-12-26T06:54:14Z to 2026-12-26T07:04:14Z.
Errors/records: basket 57/354, cart 57/354
NEW ERROR basket ×57 07:08:15–07:09:11: call to cart failed: 500
NEW ERROR cart ×57 07:08:15–07:09:11: cannot reach redis
INFO basket ×297 (was 301) 07:04:15–07:09:11: served request 299 in 12 ms
INFO cart ×297 (was 301) 07:04:15–07:09:11: served request 299 in 12 ms','NEW and (was N) compare with 2026-12-26T06:54:14Z to 2026-12-26T07:04:14Z.
4 of 4 templates:
NEW ERROR basket ×57 2026-12-26 07:08:15–2026-12-26 07:09:11: call to cart failed: 500
NEW ERROR cart ×57 2026-12-26 07:08:15–2026-12-26 07:09:11: cannot reach redis
INFO basket ×297 (was 301) 2026-12-26 07:04:15–2026-12-26 07:09:11: served request 299 in 12 ms
INFO cart ×297 (was 301) 2026-12-26 07:04:15–2026-12-26 07:09:11: served request 299 in 12 ms

All records:
2026-12-26T07:04:15.675Z INFO basket: served request 299 in 12 ms
2026-12-26T07:04:15.675Z INFO cart: served request 299 in 12 ms
2026-12-26T07:04:16.675Z INFO basket: served request 298 in 12 ms
2026-12-26T07:04:16.675Z INFO cart: served request 298 in 12 ms
2026-12-26T07:04:17.675Z INFO basket: served request 297 in 12 ms
2026-12-26T07:04:17.675Z INFO cart: served request 297 in 12 ms
2026-12-26T07:04:18.675Z INFO basket: served request 296 in 12 ms
2026-12-26T07:04:18.675Z INFO cart: served request 296 in 12 ms
2026-12-26T07:04:19.675Z INFO basket: served request 295 in 12 ms
2026-12-26T07:04:19.675Z INFO cart: served request 295 in 12 ms
2026-12-26T07:04:20.675Z INFO basket: served request 294 in 12 ms
2026-12-26T07:04:20.675Z INFO cart: served request 294 in 12 ms
2026-12-26T07:04:21.675Z INFO basket: served request 293 in 12 ms
2026-12-26T07:04:21.675Z INFO cart: served request 293 in 12 ms
2026-12-26T07:04:22.675Z INFO basket: served request 292 in 12 ms
2026-12-26T07:04:22.675Z INFO cart: served request 292 in 12 ms
2026-12-26T07:04:23.675Z INFO basket: served request 291 in 12 ms
2026-12-26T07:04:23.675Z INFO cart: served request 291 in 12 ms
2026-12-26T07:04:24.675Z INFO basket: served request 290 in 12 ms
2026-12-26T07:04:24.675Z INFO cart: served request 290 in 12 ms
2026-12-26T07:04:25.675Z INFO basket: served request 289 in 12 ms
2026-12-26T07:04:25.675Z INFO cart: served request 289 in 12 ms
2026-12-26T07:04:26.675Z INFO basket: served request 288 in 12 ms
2026-12-26T07:04:26.675Z INFO cart: served request 288 in 12 ms
2026-12-26T07:04:27.675Z INFO basket: served request 287 in 12 ms
2026-12-26T07:04:27.675Z INFO cart: served request 287 in 12 ms
2026-12-26T07:04:28.675Z INFO basket: served request 286 in 12 ms
2026-12-26T07:04:28.675Z INFO cart: served request 286 in 12 ms
2026-12-26T07:04:29.675Z INFO basket: served request 285 in 12 ms
2026-12-26T07:04:29.675Z INFO cart: served request 285 in 12 ms
2026-12-26T07:04:30.675Z INFO basket: served request 284 in 12 ms
2026-12-26T07:04:30.675Z INFO cart: served request 284 in 12 ms
2026-12-26T07:04:31.675Z INFO basket: served request 283 in 12 ms
2026-12-26T07:04:31.675Z INFO cart: served request 283 in 12 ms
2026-12-26T07:04:32.675Z INFO basket: served request 282 in 12 ms
2026-12-26T07:04:32.675Z INFO cart: served request 282 in 12 ms
2026-12-26T07:04:33.675Z INFO basket: served request 281 in 12 ms
2026-12-26T07:04:33.675Z INFO cart: served request 281 in 12 ms
2026-12-26T07:04:34.675Z INFO basket: served request 280 in 12 ms
2026-12-26T07:04:34.675Z INFO cart: served request 280 in 12 ms
2026-12-26T07:04:35.675Z INFO basket: served request 279 in 12 ms
2026-12-26T07:04:35.675Z INFO cart: served request 279 in 12 ms
2026-12-26T07:04:36.675Z INFO basket: served request 278 in 12 ms
2026-12-26T07:04:36.675Z INFO cart: served request 278 in 12 ms
2026-12-26T07:04:37.675Z INFO basket: served request 277 in 12 ms
2026-12-26T07:04:37.675Z INFO cart: served request 277 in 12 ms
2026-12-26T07:04:38.675Z INFO basket: served request 276 in 12 ms
2026-12-26T07:04:38.675Z INFO cart: served request 276 in 12 ms
2026-12-26T07:04:39.675Z INFO basket: served request 275 in 12 ms
2026-12-26T07:04:39.675Z INFO cart: served request 275 in 12 ms
2026-12-26T07:04:40.675Z INFO basket: served request 274 in 12 ms
2026-12-26T07:04:40.675Z INFO cart: served request 274 in 12 ms
2026-12-26T07:04:41.675Z INFO basket: served request 273 in 12 ms
2026-12-26T07:04:41.675Z INFO cart: served request 273 in 12 ms
2026-12-26T07:04:42.675Z INFO basket: served request 272 in 12 ms
2026-12-26T07:04:42.675Z INFO cart: served request 272 in 12 ms
2026-12-26T07:04:43.675Z INFO basket: served request 271 in 12 ms
2026-12-26T07:04:43.675Z INFO cart: served request 271 in 12 ms
2026-12-26T07:04:44.675Z INFO basket: served request 270 in 12 ms
2026-12-26T07:04:44.675Z INFO cart: served request 270 in 12 ms
2026-12-26T07:04:45.675Z INFO basket: served request 269 in 12 ms
2026-12-26T07:04:45.675Z INFO cart: served request 269 in 12 ms
2026-12-26T07:04:46.675Z INFO basket: served request 268 in 12 ms
2026-12-26T07:04:46.675Z INFO cart: served request 268 in 12 ms
2026-12-26T07:04:47.675Z INFO basket: served request 267 in 12 ms
2026-12-26T07:04:47.675Z INFO cart: served request 267 in 12 ms
2026-12-26T07:04:48.675Z INFO basket: served request 266 in 12 ms
2026-12-26T07:04:48.675Z INFO cart: served request 266 in 12 ms
2026-12-26T07:04:49.675Z INFO basket: served request 265 in 12 ms
2026-12-26T07:04:49.675Z INFO cart: served request 265 in 12 ms
2026-12-26T07:04:50.675Z INFO basket: served request 264 in 12 ms
2026-12-26T07:04:50.675Z INFO cart: served request 264 in 12 ms
2026-12-26T07:04:51.675Z INFO basket: served request 263 in 12 ms
2026-12-26T07:04:51.675Z INFO cart: served request 263 in 12 ms
2026-12-26T07:04:52.675Z INFO basket: served request 262 in 12 ms
2026-12-26T07:04:52.675Z INFO cart: served request 262 in 12 ms
2026-12-26T07:04:53.675Z INFO basket: served request 261 in 12 ms
2026-12-26T07:04:53.675Z INFO cart: served request 261 in 12 ms
2026-12-26T07:04:54.675Z INFO basket: served request 260 in 12 ms
2026-12-26T07:04:54.675Z INFO cart: served request 260 in 12 ms
2026-12-26T07:04:55.675Z INFO basket: served request 259 in 12 ms
2026-12-26T07:04:55.675Z INFO cart: served request 259 in 12 ms
2026-12-26T07:04:56.675Z INFO basket: served request 258 in 12 ms
2026-12-26T07:04:56.675Z INFO cart: served request 258 in 12 ms
2026-12-26T07:04:57.675Z INFO basket: served request 257 in 12 ms
2026-12-26T07:04:57.675Z INFO cart: served request 257 in 12 ms
2026-12-26T07:04:58.675Z INFO basket: served request 256 in 12 ms
2026-12-26T07:04:58.675Z INFO cart: served request 256 in 12 ms
2026-12-26T07:04:59.675Z INFO basket: served request 255 in 12 ms
2026-12-26T07:04:59.675Z INFO cart: served request 255 in 12 ms
2026-12-26T07:05:00.675Z INFO basket: served request 254 in 12 ms
2026-12-26T07:05:00.675Z INFO cart: served request 254 in 12 ms
2026-12-26T07:05:01.675Z INFO basket: served request 253 in 12 ms
2026-12-26T07:05:01.675Z INFO cart: served request 253 in 12 ms
2026-12-26T07:05:02.675Z INFO basket: served request 252 in 12 ms
2026-12-26T07:05:02.675Z INFO cart: served request 252 in 12 ms
2026-12-26T07:05:03.675Z INFO basket: served request 251 in 12 ms
2026-12-26T07:05:03.675Z INFO cart: served request 251 in 12 ms
2026-12-26T07:05:04.675Z INFO basket: served request 250 in 12 ms
2026-12-26T07:05:04.675Z INFO cart: served request 250 in 12 ms
2026-12-26T07:05:05.675Z INFO basket: served request 249 in 12 ms
2026-12-26T07:05:05.675Z INFO cart: served request 249 in 12 ms
2026-12-26T07:05:06.675Z INFO basket: served request 248 in 12 ms
2026-12-26T07:05:06.675Z INFO cart: served request 248 in 12 ms
2026-12-26T07:05:07.675Z INFO basket: served request 247 in 12 ms
2026-12-26T07:05:07.675Z INFO cart: served request 247 in 12 ms
2026-12-26T07:05:08.675Z INFO basket: served request 246 in 12 ms
2026-12-26T07:05:08.675Z INFO cart: served request 246 in 12 ms
2026-12-26T07:05:09.675Z INFO basket: served request 245 in 12 ms
2026-12-26T07:05:09.675Z INFO cart: served request 245 in 12 ms
2026-12-26T07:05:10.675Z INFO basket: served request 244 in 12 ms
2026-12-26T07:05:10.675Z INFO cart: served request 244 in 12 ms
2026-12-26T07:05:11.675Z INFO basket: served request 243 in 12 ms
2026-12-26T07:05:11.675Z INFO cart: served request 243 in 12 ms
2026-12-26T07:05:12.675Z INFO basket: served request 242 in 12 ms
2026-12-26T07:05:12.675Z INFO cart: served request 242 in 12 ms
2026-12-26T07:05:13.675Z INFO basket: served request 241 in 12 ms
2026-12-26T07:05:13.675Z INFO cart: served request 241 in 12 ms
2026-12-26T07:05:14.675Z INFO basket: served request 240 in 12 ms
2026-12-26T07:05:14.675Z INFO cart: served request 240 in 12 ms
2026-12-26T07:05:15.675Z INFO basket: served request 239 in 12 ms
2026-12-26T07:05:15.675Z INFO cart: served request 239 in 12 ms
2026-12-26T07:05:16.675Z INFO basket: served request 238 in 12 ms
2026-12-26T07:05:16.675Z INFO cart: served request 238 in 12 ms
2026-12-26T07:05:17.675Z INFO basket: served request 237 in 12 ms
2026-12-26T07:05:17.675Z INFO cart: served request 237 in 12 ms
2026-12-26T07:05:18.675Z INFO basket: served request 236 in 12 ms
2026-12-26T07:05:18.675Z INFO cart: served request 236 in 12 ms
2026-12-26T07:05:19.675Z INFO basket: served request 235 in 12 ms
2026-12-26T07:05:19.675Z INFO cart: served request 235 in 12 ms
2026-12-26T07:05:20.675Z INFO basket: served request 234 in 12 ms
2026-12-26T07:05:20.675Z INFO cart: served request 234 in 12 ms
2026-12-26T07:05:21.675Z INFO basket: served request 233 in 12 ms
2026-12-26T07:05:21.675Z INFO cart: served request 233 in 12 ms
2026-12-26T07:05:22.675Z INFO basket: served request 232 in 12 ms
2026-12-26T07:05:22.675Z INFO cart: served request 232 in 12 ms
2026-12-26T07:05:23.675Z INFO basket: served request 231 in 12 ms
2026-12-26T07:05:23.675Z INFO cart: served request 231 in 12 ms
2026-12-26T07:05:24.675Z INFO basket: served request 230 in 12 ms
2026-12-26T07:05:24.675Z INFO cart: served request 230 in 12 ms
2026-12-26T07:05:25.675Z INFO basket: served request 229 in 12 ms
2026-12-26T07:05:25.675Z INFO cart: served request 229 in 12 ms
2026-12-26T07:05:26.675Z INFO basket: served request 228 in 12 ms
2026-12-26T07:05:26.675Z INFO cart: served request 228 in 12 ms
2026-12-26T07:05:27.675Z INFO basket: served request 227 in 12 ms
2026-12-26T07:05:27.675Z INFO cart: served request 227 in 12 ms
2026-12-26T07:05:28.675Z INFO basket: served request 226 in 12 ms
2026-12-26T07:05:28.675Z INFO cart: served request 226 in 12 ms
2026-12-26T07:05:29.675Z INFO basket: served request 225 in 12 ms
2026-12-26T07:05:29.675Z INFO cart: served request 225 in 12 ms
2026-12-26T07:05:30.675Z INFO basket: served request 224 in 12 ms
2026-12-26T07:05:30.675Z INFO cart: served request 224 in 12 ms
2026-12-26T07:05:31.675Z INFO basket: served request 223 in 12 ms
2026-12-26T07:05:31.675Z INFO cart: served request 223 in 12 ms
2026-12-26T07:05:32.675Z INFO basket: served request 222 in 12 ms
2026-12-26T07:05:32.675Z INFO cart: served request 222 in 12 ms
2026-12-26T07:05:33.675Z INFO basket: served request 221 in 12 ms
2026-12-26T07:05:33.675Z INFO cart: served request 221 in 12 ms
2026-12-26T07:05:34.675Z INFO basket: served request 220 in 12 ms
2026-12-26T07:05:34.675Z INFO cart: served request 220 in 12 ms
2026-12-26T07:05:35.675Z INFO basket: served request 219 in 12 ms
2026-12-26T07:05:35.675Z INFO cart: served request 219 in 12 ms
2026-12-26T07:05:36.675Z INFO basket: served request 218 in 12 ms
2026-12-26T07:05:36.675Z INFO cart: served request 218 in 12 ms
2026-12-26T07:05:37.675Z INFO basket: served request 217 in 12 ms
2026-12-26T07:05:37.675Z INFO cart: served request 217 in 12 ms
2026-12-26T07:05:38.675Z INFO basket: served request 216 in 12 ms
2026-12-26T07:05:38.675Z INFO cart: served request 216 in 12 ms
2026-12-26T07:05:39.675Z INFO basket: served request 215 in 12 ms
2026-12-26T07:05:39.675Z INFO cart: served request 215 in 12 ms
2026-12-26T07:05:40.675Z INFO basket: served request 214 in 12 ms
2026-12-26T07:05:40.675Z INFO cart: served request 214 in 12 ms
2026-12-26T07:05:41.675Z INFO basket: served request 213 in 12 ms
2026-12-26T07:05:41.675Z INFO cart: served request 213 in 12 ms
2026-12-26T07:05:42.675Z INFO basket: served request 212 in 12 ms
2026-12-26T07:05:42.675Z INFO cart: served request 212 in 12 ms
2026-12-26T07:05:43.675Z INFO basket: served request 211 in 12 ms
2026-12-26T07:05:43.675Z INFO cart: served request 211 in 12 ms
2026-12-26T07:05:44.675Z INFO basket: served request 210 in 12 ms
2026-12-26T07:05:44.675Z INFO cart: served request 210 in 12 ms
2026-12-26T07:05:45.675Z INFO basket: served request 209 in 12 ms
2026-12-26T07:05:45.675Z INFO cart: served request 209 in 12 ms
2026-12-26T07:05:46.675Z INFO basket: served request 208 in 12 ms
2026-12-26T07:05:46.675Z INFO cart: served request 208 in 12 ms
2026-12-26T07:05:47.675Z INFO basket: served request 207 in 12 ms
2026-12-26T07:05:47.675Z INFO cart: served request 207 in 12 ms
2026-12-26T07:05:48.675Z INFO basket: served request 206 in 12 ms
2026-12-26T07:05:48.675Z INFO cart: served request 206 in 12 ms
2026-12-26T07:05:49.675Z INFO basket: served request 205 in 12 ms
2026-12-26T07:05:49.675Z INFO cart: served request 205 in 12 ms
2026-12-26T07:05:50.675Z INFO basket: served request 204 in 12 ms
2026-12-26T07:05:50.675Z INFO cart: served request 204 in 12 ms
2026-12-26T07:05:51.675Z INFO basket: served request 203 in 12 ms
2026-12-26T07:05:51.675Z INFO cart: served request 203 in 12 ms
2026-12-26T07:05:52.675Z INFO basket: served request 202 in 12 ms
2026-12-26T07:05:52.675Z INFO cart: served request 202 in 12 ms
2026-12-26T07:05:53.675Z INFO basket: served request 201 in 12 ms
2026-12-26T07:05:53.675Z INFO cart: served request 201 in 12 ms
2026-12-26T07:05:54.675Z INFO basket: served request 200 in 12 ms
2026-12-26T07:05:54.675Z INFO cart: served request 200 in 12 ms
2026-12-26T07:05:55.675Z INFO basket: served request 199 in 12 ms
2026-12-26T07:05:55.675Z INFO cart: served request 199 in 12 ms
2026-12-26T07:05:56.675Z INFO basket: served request 198 in 12 ms
2026-12-26T07:05:56.675Z INFO cart: served request 198 in 12 ms
2026-12-26T07:05:57.675Z INFO basket: served request 197 in 12 ms
2026-12-26T07:05:57.675Z INFO cart: served request 197 in 12 ms
2026-12-26T07:05:58.675Z INFO basket: served request 196 in 12 ms
2026-12-26T07:05:58.675Z INFO cart: served request 196 in 12 ms
2026-12-26T07:05:59.675Z INFO basket: served request 195 in 12 ms
2026-12-26T07:05:59.675Z INFO cart: served request 195 in 12 ms
2026-12-26T07:06:00.675Z INFO basket: served request 194 in 12 ms
2026-12-26T07:06:00.675Z INFO cart: served request 194 in 12 ms
2026-12-26T07:06:01.675Z INFO basket: served request 193 in 12 ms
2026-12-26T07:06:01.675Z INFO cart: served request 193 in 12 ms
2026-12-26T07:06:02.675Z INFO basket: served request 192 in 12 ms
2026-12-26T07:06:02.675Z INFO cart: served request 192 in 12 ms
2026-12-26T07:06:03.675Z INFO basket: served request 191 in 12 ms
2026-12-26T07:06:03.675Z INFO cart: served request 191 in 12 ms
2026-12-26T07:06:04.675Z INFO basket: served request 190 in 12 ms
2026-12-26T07:06:04.675Z INFO cart: served request 190 in 12 ms
2026-12-26T07:06:05.675Z INFO basket: served request 189 in 12 ms
2026-12-26T07:06:05.675Z INFO cart: served request 189 in 12 ms
2026-12-26T07:06:06.675Z INFO basket: served request 188 in 12 ms
2026-12-26T07:06:06.675Z INFO cart: served request 188 in 12 ms
2026-12-26T07:06:07.675Z INFO basket: served request 187 in 12 ms
2026-12-26T07:06:07.675Z INFO cart: served request 187 in 12 ms
2026-12-26T07:06:08.675Z INFO basket: served request 186 in 12 ms
2026-12-26T07:06:08.675Z INFO cart: served request 186 in 12 ms
2026-12-26T07:06:09.675Z INFO basket: served request 185 in 12 ms
2026-12-26T07:06:09.675Z INFO cart: served request 185 in 12 ms
2026-12-26T07:06:10.675Z INFO basket: served request 184 in 12 ms
2026-12-26T07:06:10.675Z INFO cart: served request 184 in 12 ms
2026-12-26T07:06:11.675Z INFO basket: served request 183 in 12 ms
2026-12-26T07:06:11.675Z INFO cart: served request 183 in 12 ms
2026-12-26T07:06:12.675Z INFO basket: served request 182 in 12 ms
2026-12-26T07:06:12.675Z INFO cart: served request 182 in 12 ms
2026-12-26T07:06:13.675Z INFO basket: served request 181 in 12 ms
2026-12-26T07:06:13.675Z INFO cart: served request 181 in 12 ms
2026-12-26T07:06:14.675Z INFO basket: served request 180 in 12 ms
2026-12-26T07:06:14.675Z INFO cart: served request 180 in 12 ms
2026-12-26T07:06:15.675Z INFO basket: served request 179 in 12 ms
2026-12-26T07:06:15.675Z INFO cart: served request 179 in 12 ms
2026-12-26T07:06:16.675Z INFO basket: served request 178 in 12 ms
2026-12-26T07:06:16.675Z INFO cart: served request 178 in 12 ms
2026-12-26T07:06:17.675Z INFO basket: served request 177 in 12 ms
2026-12-26T07:06:17.675Z INFO cart: served request 177 in 12 ms
2026-12-26T07:06:18.675Z INFO basket: served request 176 in 12 ms
2026-12-26T07:06:18.675Z INFO cart: served request 176 in 12 ms
2026-12-26T07:06:19.675Z INFO basket: served request 175 in 12 ms
2026-12-26T07:06:19.675Z INFO cart: served request 175 in 12 ms
2026-12-26T07:06:20.675Z INFO basket: served request 174 in 12 ms
2026-12-26T07:06:20.675Z INFO cart: served request 174 in 12 ms
2026-12-26T07:06:21.675Z INFO basket: served request 173 in 12 ms
2026-12-26T07:06:21.675Z INFO cart: served request 173 in 12 ms
2026-12-26T07:06:22.675Z INFO basket: served request 172 in 12 ms
2026-12-26T07:06:22.675Z INFO cart: served request 172 in 12 ms
2026-12-26T07:06:23.675Z INFO basket: served request 171 in 12 ms
2026-12-26T07:06:23.675Z INFO cart: served request 171 in 12 ms
2026-12-26T07:06:24.675Z INFO basket: served request 170 in 12 ms
2026-12-26T07:06:24.675Z INFO cart: served request 170 in 12 ms
2026-12-26T07:06:25.675Z INFO basket: served request 169 in 12 ms
2026-12-26T07:06:25.675Z INFO cart: served request 169 in 12 ms
2026-12-26T07:06:26.675Z INFO basket: served request 168 in 12 ms
2026-12-26T07:06:26.675Z INFO cart: served request 168 in 12 ms
2026-12-26T07:06:27.675Z INFO basket: served request 167 in 12 ms
2026-12-26T07:06:27.675Z INFO cart: served request 167 in 12 ms
2026-12-26T07:06:28.675Z INFO basket: served request 166 in 12 ms
2026-12-26T07:06:28.675Z INFO cart: served request 166 in 12 ms
2026-12-26T07:06:29.675Z INFO basket: served request 165 in 12 ms
2026-12-26T07:06:29.675Z INFO cart: served request 165 in 12 ms
2026-12-26T07:06:30.675Z INFO basket: served request 164 in 12 ms
2026-12-26T07:06:30.675Z INFO cart: served request 164 in 12 ms
2026-12-26T07:06:31.675Z INFO basket: served request 163 in 12 ms
2026-12-26T07:06:31.675Z INFO cart: served request 163 in 12 ms
2026-12-26T07:06:32.675Z INFO basket: served request 162 in 12 ms
2026-12-26T07:06:32.675Z INFO cart: served request 162 in 12 ms
2026-12-26T07:06:33.675Z INFO basket: served request 161 in 12 ms
2026-12-26T07:06:33.675Z INFO cart: served request 161 in 12 ms
2026-12-26T07:06:34.675Z INFO basket: served request 160 in 12 ms
2026-12-26T07:06:34.675Z INFO cart: served request 160 in 12 ms
2026-12-26T07:06:35.675Z INFO basket: served request 159 in 12 ms
2026-12-26T07:06:35.675Z INFO cart: served request 159 in 12 ms
2026-12-26T07:06:36.675Z INFO basket: served request 158 in 12 ms
2026-12-26T07:06:36.675Z INFO cart: served request 158 in 12 ms
2026-12-26T07:06:37.675Z INFO basket: served request 157 in 12 ms
2026-12-26T07:06:37.675Z INFO cart: served request 157 in 12 ms
2026-12-26T07:06:38.675Z INFO basket: served request 156 in 12 ms
2026-12-26T07:06:38.675Z INFO cart: served request 156 in 12 ms
2026-12-26T07:06:39.675Z INFO basket: served request 155 in 12 ms
2026-12-26T07:06:39.675Z INFO cart: served request 155 in 12 ms
2026-12-26T07:06:40.675Z INFO basket: served request 154 in 12 ms
2026-12-26T07:06:40.675Z INFO cart: served request 154 in 12 ms
2026-12-26T07:06:41.675Z INFO basket: served request 153 in 12 ms
2026-12-26T07:06:41.675Z INFO cart: served request 153 in 12 ms
2026-12-26T07:06:42.675Z INFO basket: served request 152 in 12 ms
2026-12-26T07:06:42.675Z INFO cart: served request 152 in 12 ms
2026-12-26T07:06:43.675Z INFO basket: served request 151 in 12 ms
2026-12-26T07:06:43.675Z INFO cart: served request 151 in 12 ms
2026-12-26T07:06:44.675Z INFO basket: served request 150 in 12 ms
2026-12-26T07:06:44.675Z INFO cart: served request 150 in 12 ms
2026-12-26T07:06:45.675Z INFO basket: served request 149 in 12 ms
2026-12-26T07:06:45.675Z INFO cart: served request 149 in 12 ms
2026-12-26T07:06:46.675Z INFO basket: served request 148 in 12 ms
2026-12-26T07:06:46.675Z INFO cart: served request 148 in 12 ms
2026-12-26T07:06:47.675Z INFO basket: served request 147 in 12 ms
2026-12-26T07:06:47.675Z INFO cart: served request 147 in 12 ms
2026-12-26T07:06:48.675Z INFO basket: served request 146 in 12 ms
2026-12-26T07:06:48.675Z INFO cart: served request 146 in 12 ms
2026-12-26T07:06:49.675Z INFO basket: served request 145 in 12 ms
2026-12-26T07:06:49.675Z INFO cart: served request 145 in 12 ms
2026-12-26T07:06:50.675Z INFO basket: served request 144 in 12 ms
2026-12-26T07:06:50.675Z INFO cart: served request 144 in 12 ms
2026-12-26T07:06:51.675Z INFO basket: served request 143 in 12 ms
2026-12-26T07:06:51.675Z INFO cart: served request 143 in 12 ms
2026-12-26T07:06:52.675Z INFO basket: served request 142 in 12 ms
2026-12-26T07:06:52.675Z INFO cart: served request 142 in 12 ms
2026-12-26T07:06:53.675Z INFO basket: served request 141 in 12 ms
2026-12-26T07:06:53.675Z INFO cart: served request 141 in 12 ms
2026-12-26T07:06:54.675Z INFO basket: served request 140 in 12 ms
2026-12-26T07:06:54.675Z INFO cart: served request 140 in 12 ms
2026-12-26T07:06:55.675Z INFO basket: served request 139 in 12 ms
2026-12-26T07:06:55.675Z INFO cart: served request 139 in 12 ms
2026-12-26T07:06:56.675Z INFO basket: served request 138 in 12 ms
2026-12-26T07:06:56.675Z INFO cart: served request 138 in 12 ms
2026-12-26T07:06:57.675Z INFO basket: served request 137 in 12 ms
2026-12-26T07:06:57.675Z INFO cart: served request 137 in 12 ms
2026-12-26T07:06:58.675Z INFO basket: served request 136 in 12 ms
2026-12-26T07:06:58.675Z INFO cart: served request 136 in 12 ms
2026-12-26T07:06:59.675Z INFO basket: served request 135 in 12 ms
2026-12-26T07:06:59.675Z INFO cart: served request 135 in 12 ms
2026-12-26T07:07:00.675Z INFO basket: served request 134 in 12 ms
2026-12-26T07:07:00.675Z INFO cart: served request 134 in 12 ms
2026-12-26T07:07:01.675Z INFO basket: served request 133 in 12 ms
2026-12-26T07:07:01.675Z INFO cart: served request 133 in 12 ms
2026-12-26T07:07:02.675Z INFO basket: served request 132 in 12 ms
2026-12-26T07:07:02.675Z INFO cart: served request 132 in 12 ms
2026-12-26T07:07:03.675Z INFO basket: served request 131 in 12 ms
2026-12-26T07:07:03.675Z INFO cart: served request 131 in 12 ms
2026-12-26T07:07:04.675Z INFO basket: served request 130 in 12 ms
2026-12-26T07:07:04.675Z INFO cart: served request 130 in 12 ms
2026-12-26T07:07:05.675Z INFO basket: served request 129 in 12 ms
2026-12-26T07:07:05.675Z INFO cart: served request 129 in 12 ms
2026-12-26T07:07:06.675Z INFO basket: served request 128 in 12 ms
2026-12-26T07:07:06.675Z INFO cart: served request 128 in 12 ms
2026-12-26T07:07:07.675Z INFO basket: served request 127 in 12 ms
2026-12-26T07:07:07.675Z INFO cart: served request 127 in 12 ms
2026-12-26T07:07:08.675Z INFO basket: served request 126 in 12 ms
2026-12-26T07:07:08.675Z INFO cart: served request 126 in 12 ms
2026-12-26T07:07:09.675Z INFO basket: served request 125 in 12 ms
2026-12-26T07:07:09.675Z INFO cart: served request 125 in 12 ms
2026-12-26T07:07:10.675Z INFO basket: served request 124 in 12 ms
2026-12-26T07:07:10.675Z INFO cart: served request 124 in 12 ms
2026-12-26T07:07:11.675Z INFO basket: served request 123 in 12 ms
2026-12-26T07:07:11.675Z INFO cart: served request 123 in 12 ms
2026-12-26T07:07:12.675Z INFO basket: served request 122 in 12 ms
2026-12-26T07:07:12.675Z INFO cart: served request 122 in 12 ms
2026-12-26T07:07:13.675Z INFO basket: served request 121 in 12 ms
2026-12-26T07:07:13.675Z INFO cart: served request 121 in 12 ms
2026-12-26T07:07:14.675Z INFO basket: served request 120 in 12 ms
2026-12-26T07:07:14.675Z INFO cart: served request 120 in 12 ms
2026-12-26T07:07:15.675Z INFO basket: served request 119 in 12 ms
2026-12-26T07:07:15.675Z INFO cart: served request 119 in 12 ms
2026-12-26T07:07:16.675Z INFO basket: served request 118 in 12 ms
2026-12-26T07:07:16.675Z INFO cart: served request 118 in 12 ms
2026-12-26T07:07:17.675Z INFO basket: served request 117 in 12 ms
2026-12-26T07:07:17.675Z INFO cart: served request 117 in 12 ms
2026-12-26T07:07:18.675Z INFO basket: served request 116 in 12 ms
2026-12-26T07:07:18.675Z INFO cart: served request 116 in 12 ms
2026-12-26T07:07:19.675Z INFO basket: served request 115 in 12 ms
2026-12-26T07:07:19.675Z INFO cart: served request 115 in 12 ms
2026-12-26T07:07:20.675Z INFO basket: served request 114 in 12 ms
2026-12-26T07:07:20.675Z INFO cart: served request 114 in 12 ms
2026-12-26T07:07:21.675Z INFO basket: served request 113 in 12 ms
2026-12-26T07:07:21.675Z INFO cart: served request 113 in 12 ms
2026-12-26T07:07:22.675Z INFO basket: served request 112 in 12 ms
2026-12-26T07:07:22.675Z INFO cart: served request 112 in 12 ms
2026-12-26T07:07:23.675Z INFO basket: served request 111 in 12 ms
2026-12-26T07:07:23.675Z INFO cart: served request 111 in 12 ms
2026-12-26T07:07:24.675Z INFO basket: served request 110 in 12 ms
2026-12-26T07:07:24.675Z INFO cart: served request 110 in 12 ms
2026-12-26T07:07:25.675Z INFO basket: served request 109 in 12 ms
2026-12-26T07:07:25.675Z INFO cart: served request 109 in 12 ms
2026-12-26T07:07:26.675Z INFO basket: served request 108 in 12 ms
2026-12-26T07:07:26.675Z INFO cart: served request 108 in 12 ms
2026-12-26T07:07:27.675Z INFO basket: served request 107 in 12 ms
2026-12-26T07:07:27.675Z INFO cart: served request 107 in 12 ms
2026-12-26T07:07:28.675Z INFO basket: served request 106 in 12 ms
2026-12-26T07:07:28.675Z INFO cart: served request 106 in 12 ms
2026-12-26T07:07:29.675Z INFO basket: served request 105 in 12 ms
2026-12-26T07:07:29.675Z INFO cart: served request 105 in 12 ms
2026-12-26T07:07:30.675Z INFO basket: served request 104 in 12 ms
2026-12-26T07:07:30.675Z INFO cart: served request 104 in 12 ms
2026-12-26T07:07:31.675Z INFO basket: served request 103 in 12 ms
2026-12-26T07:07:31.675Z INFO cart: served request 103 in 12 ms
2026-12-26T07:07:32.675Z INFO basket: served request 102 in 12 ms
2026-12-26T07:07:32.675Z INFO cart: served request 102 in 12 ms
2026-12-26T07:07:33.675Z INFO basket: served request 101 in 12 ms
2026-12-26T07:07:33.675Z INFO cart: served request 101 in 12 ms
2026-12-26T07:07:34.675Z INFO basket: served request 100 in 12 ms
2026-12-26T07:07:34.675Z INFO cart: served request 100 in 12 ms
2026-12-26T07:07:35.675Z INFO basket: served request 99 in 12 ms
2026-12-26T07:07:35.675Z INFO cart: served request 99 in 12 ms
2026-12-26T07:07:36.675Z INFO basket: served request 98 in 12 ms
2026-12-26T07:07:36.675Z INFO cart: served request 98 in 12 ms
2026-12-26T07:07:37.675Z INFO basket: served request 97 in 12 ms
2026-12-26T07:07:37.675Z INFO cart: served request 97 in 12 ms
2026-12-26T07:07:38.675Z INFO basket: served request 96 in 12 ms
2026-12-26T07:07:38.675Z INFO cart: served request 96 in 12 ms
2026-12-26T07:07:39.675Z INFO basket: served request 95 in 12 ms
2026-12-26T07:07:39.675Z INFO cart: served request 95 in 12 ms
2026-12-26T07:07:40.675Z INFO basket: served request 94 in 12 ms
2026-12-26T07:07:40.675Z INFO cart: served request 94 in 12 ms
2026-12-26T07:07:41.675Z INFO basket: served request 93 in 12 ms
2026-12-26T07:07:41.675Z INFO cart: served request 93 in 12 ms
2026-12-26T07:07:42.675Z INFO basket: served request 92 in 12 ms
2026-12-26T07:07:42.675Z INFO cart: served request 92 in 12 ms
2026-12-26T07:07:43.675Z INFO basket: served request 91 in 12 ms
2026-12-26T07:07:43.675Z INFO cart: served request 91 in 12 ms
2026-12-26T07:07:44.675Z INFO basket: served request 90 in 12 ms
2026-12-26T07:07:44.675Z INFO cart: served request 90 in 12 ms
2026-12-26T07:07:45.675Z INFO basket: served request 89 in 12 ms
2026-12-26T07:07:45.675Z INFO cart: served request 89 in 12 ms
2026-12-26T07:07:46.675Z INFO basket: served request 88 in 12 ms
2026-12-26T07:07:46.675Z INFO cart: served request 88 in 12 ms
2026-12-26T07:07:47.675Z INFO basket: served request 87 in 12 ms
2026-12-26T07:07:47.675Z INFO cart: served request 87 in 12 ms
2026-12-26T07:07:48.675Z INFO basket: served request 86 in 12 ms
2026-12-26T07:07:48.675Z INFO cart: served request 86 in 12 ms
2026-12-26T07:07:49.675Z INFO basket: served request 85 in 12 ms
2026-12-26T07:07:49.675Z INFO cart: served request 85 in 12 ms
2026-12-26T07:07:50.675Z INFO basket: served request 84 in 12 ms
2026-12-26T07:07:50.675Z INFO cart: served request 84 in 12 ms
2026-12-26T07:07:51.675Z INFO basket: served request 83 in 12 ms
2026-12-26T07:07:51.675Z INFO cart: served request 83 in 12 ms
2026-12-26T07:07:52.675Z INFO basket: served request 82 in 12 ms
2026-12-26T07:07:52.675Z INFO cart: served request 82 in 12 ms
2026-12-26T07:07:53.675Z INFO basket: served request 81 in 12 ms
2026-12-26T07:07:53.675Z INFO cart: served request 81 in 12 ms
2026-12-26T07:07:54.675Z INFO basket: served request 80 in 12 ms
2026-12-26T07:07:54.675Z INFO cart: served request 80 in 12 ms
2026-12-26T07:07:55.675Z INFO basket: served request 79 in 12 ms
2026-12-26T07:07:55.675Z INFO cart: served request 79 in 12 ms
2026-12-26T07:07:56.675Z INFO basket: served request 78 in 12 ms
2026-12-26T07:07:56.675Z INFO cart: served request 78 in 12 ms
2026-12-26T07:07:57.675Z INFO basket: served request 77 in 12 ms
2026-12-26T07:07:57.675Z INFO cart: served request 77 in 12 ms
2026-12-26T07:07:58.675Z INFO basket: served request 76 in 12 ms
2026-12-26T07:07:58.675Z INFO cart: served request 76 in 12 ms
2026-12-26T07:07:59.675Z INFO basket: served request 75 in 12 ms
2026-12-26T07:07:59.675Z INFO cart: served request 75 in 12 ms
2026-12-26T07:08:00.675Z INFO basket: served request 74 in 12 ms
2026-12-26T07:08:00.675Z INFO cart: served request 74 in 12 ms
2026-12-26T07:08:01.675Z INFO basket: served request 73 in 12 ms
2026-12-26T07:08:01.675Z INFO cart: served request 73 in 12 ms
2026-12-26T07:08:02.675Z INFO basket: served request 72 in 12 ms
2026-12-26T07:08:02.675Z INFO cart: served request 72 in 12 ms
2026-12-26T07:08:03.675Z INFO basket: served request 71 in 12 ms
2026-12-26T07:08:03.675Z INFO cart: served request 71 in 12 ms
2026-12-26T07:08:04.675Z INFO basket: served request 70 in 12 ms
2026-12-26T07:08:04.675Z INFO cart: served request 70 in 12 ms
2026-12-26T07:08:05.675Z INFO basket: served request 69 in 12 ms
2026-12-26T07:08:05.675Z INFO cart: served request 69 in 12 ms
2026-12-26T07:08:06.675Z INFO basket: served request 68 in 12 ms
2026-12-26T07:08:06.675Z INFO cart: served request 68 in 12 ms
2026-12-26T07:08:07.675Z INFO basket: served request 67 in 12 ms
2026-12-26T07:08:07.675Z INFO cart: served request 67 in 12 ms
2026-12-26T07:08:08.675Z INFO basket: served request 66 in 12 ms
2026-12-26T07:08:08.675Z INFO cart: served request 66 in 12 ms
2026-12-26T07:08:09.675Z INFO basket: served request 65 in 12 ms
2026-12-26T07:08:09.675Z INFO cart: served request 65 in 12 ms
2026-12-26T07:08:10.675Z INFO basket: served request 64 in 12 ms
2026-12-26T07:08:10.675Z INFO cart: served request 64 in 12 ms
2026-12-26T07:08:11.675Z INFO basket: served request 63 in 12 ms
2026-12-26T07:08:11.675Z INFO cart: served request 63 in 12 ms
2026-12-26T07:08:12.675Z INFO basket: served request 62 in 12 ms
2026-12-26T07:08:12.675Z INFO cart: served request 62 in 12 ms
2026-12-26T07:08:13.675Z INFO basket: served request 61 in 12 ms
2026-12-26T07:08:13.675Z INFO cart: served request 61 in 12 ms
2026-12-26T07:08:14.675Z INFO basket: served request 60 in 12 ms
2026-12-26T07:08:14.675Z INFO cart: served request 60 in 12 ms
2026-12-26T07:08:15.675Z INFO basket: served request 59 in 12 ms
2026-12-26T07:08:15.675Z INFO cart: served request 59 in 12 ms
2026-12-26T07:08:15.675Z ERROR basket: call to cart failed: 500
2026-12-26T07:08:15.675Z ERROR cart: cannot reach redis
2026-12-26T07:08:16.675Z INFO basket: served request 58 in 12 ms
2026-12-26T07:08:16.675Z INFO cart: served request 58 in 12 ms
2026-12-26T07:08:16.675Z ERROR basket: call to cart failed: 500
2026-12-26T07:08:16.675Z ERROR cart: cannot reach redis
2026-12-26T07:08:17.675Z INFO basket: served request 57 in 12 ms
2026-12-26T07:08:17.675Z INFO cart: served request 57 in 12 ms
2026-12-26T07:08:17.675Z ERROR basket: call to cart failed: 500
2026-12-26T07:08:17.675Z ERROR cart: cannot reach redis
2026-12-26T07:08:18.675Z INFO basket: served request 56 in 12 ms
2026-12-26T07:08:18.675Z INFO cart: served request 56 in 12 ms
2026-12-26T07:08:18.675Z ERROR basket: call to cart failed: 500
2026-12-26T07:08:18.675Z ERROR cart: cannot reach redis
2026-12-26T07:08:19.675Z INFO basket: served request 55 in 12 ms
2026-12-26T07:08:19.675Z INFO cart: served request 55 in 12 ms
2026-12-26T07:08:19.675Z ERROR basket: call to cart failed: 500
2026-12-26T07:08:19.675Z ERROR cart: cannot reach redis
2026-12-26T07:08:20.675Z INFO basket: served request 54 in 12 ms
2026-12-26T07:08:20.675Z INFO cart: served request 54 in 12 ms
2026-12-26T07:08:20.675Z ERROR basket: call to cart failed: 500
2026-12-26T07:08:20.675Z ERROR cart: cannot reach redis
2026-12-26T07:08:21.675Z INFO basket: served request 53 in 12 ms
2026-12-26T07:08:21.675Z INFO cart: served request 53 in 12 ms
2026-12-26T07:08:21.675Z ERROR basket: call to cart failed: 500
2026-12-26T07:08:21.675Z ERROR cart: cannot reach redis
2026-12-26T07:08:22.675Z INFO basket: served request 52 in 12 ms
2026-12-26T07:08:22.675Z INFO cart: served request 52 in 12 ms
2026-12-26T07:08:22.675Z ERROR basket: call to cart failed: 500
2026-12-26T07:08:22.675Z ERROR cart: cannot reach redis
2026-12-26T07:08:23.675Z INFO basket: served request 51 in 12 ms
2026-12-26T07:08:23.675Z INFO cart: served request 51 in 12 ms
2026-12-26T07:08:23.675Z ERROR basket: call to cart failed: 500
2026-12-26T07:08:23.675Z ERROR cart: cannot reach redis
2026-12-26T07:08:24.675Z INFO basket: served request 50 in 12 ms
2026-12-26T07:08:24.675Z INFO cart: served request 50 in 12 ms
2026-12-26T07:08:24.675Z ERROR basket: call to cart failed: 500
2026-12-26T07:08:24.675Z ERROR cart: cannot reach redis
2026-12-26T07:08:25.675Z INFO basket: served request 49 in 12 ms
2026-12-26T07:08:25.675Z INFO cart: served request 49 in 12 ms
2026-12-26T07:08:25.675Z ERROR basket: call to cart failed: 500
2026-12-26T07:08:25.675Z ERROR cart: cannot reach redis
2026-12-26T07:08:26.675Z INFO basket: served request 48 in 12 ms
2026-12-26T07:08:26.675Z INFO cart: served request 48 in 12 ms
2026-12-26T07:08:26.675Z ERROR basket: call to cart failed: 500
2026-12-26T07:08:26.675Z ERROR cart: cannot reach redis
2026-12-26T07:08:27.675Z INFO basket: served request 47 in 12 ms
2026-12-26T07:08:27.675Z INFO cart: served request 47 in 12 ms
2026-12-26T07:08:27.675Z ERROR basket: call to cart failed: 500
2026-12-26T07:08:27.675Z ERROR cart: cannot reach redis
2026-12-26T07:08:28.675Z INFO basket: served request 46 in 12 ms
2026-12-26T07:08:28.675Z INFO cart: served request 46 in 12 ms
2026-12-26T07:08:28.675Z ERROR basket: call to cart failed: 500
2026-12-26T07:08:28.675Z ERROR cart: cannot reach redis
2026-12-26T07:08:29.675Z INFO basket: served request 45 in 12 ms
2026-12-26T07:08:29.675Z INFO cart: served request 45 in 12 ms
2026-12-26T07:08:29.675Z ERROR basket: call to cart failed: 500
2026-12-26T07:08:29.675Z ERROR cart: cannot reach redis
2026-12-26T07:08:30.675Z INFO basket: served request 44 in 12 ms
2026-12-26T07:08:30.675Z INFO cart: served request 44 in 12 ms
2026-12-26T07:08:30.675Z ERROR basket: call to cart failed: 500
2026-12-26T07:08:30.675Z ERROR cart: cannot reach redis
2026-12-26T07:08:31.675Z INFO basket: served request 43 in 12 ms
2026-12-26T07:08:31.675Z INFO cart: served request 43 in 12 ms
2026-12-26T07:08:31.675Z ERROR basket: call to cart failed: 500
2026-12-26T07:08:31.675Z ERROR cart: cannot reach redis
2026-12-26T07:08:32.675Z INFO basket: served request 42 in 12 ms
2026-12-26T07:08:32.675Z INFO cart: served request 42 in 12 ms
2026-12-26T07:08:32.675Z ERROR basket: call to cart failed: 500
2026-12-26T07:08:32.675Z ERROR cart: cannot reach redis
2026-12-26T07:08:33.675Z INFO basket: served request 41 in 12 ms
2026-12-26T07:08:33.675Z INFO cart: served request 41 in 12 ms
2026-12-26T07:08:33.675Z ERROR basket: call to cart failed: 500
2026-12-26T07:08:33.675Z ERROR cart: cannot reach redis
2026-12-26T07:08:34.675Z INFO basket: served request 40 in 12 ms
2026-12-26T07:08:34.675Z INFO cart: served request 40 in 12 ms
2026-12-26T07:08:34.675Z ERROR basket: call to cart failed: 500
2026-12-26T07:08:34.675Z ERROR cart: cannot reach redis
2026-12-26T07:08:35.675Z INFO basket: served request 39 in 12 ms
2026-12-26T07:08:35.675Z INFO cart: served request 39 in 12 ms
2026-12-26T07:08:35.675Z ERROR basket: call to cart failed: 500
2026-12-26T07:08:35.675Z ERROR cart: cannot reach redis
2026-12-26T07:08:36.675Z INFO basket: served request 38 in 12 ms
2026-12-26T07:08:36.675Z INFO cart: served request 38 in 12 ms
2026-12-26T07:08:36.675Z ERROR basket: call to cart failed: 500
2026-12-26T07:08:36.675Z ERROR cart: cannot reach redis
2026-12-26T07:08:37.675Z INFO basket: served request 37 in 12 ms
2026-12-26T07:08:37.675Z INFO cart: served request 37 in 12 ms
2026-12-26T07:08:37.675Z ERROR basket: call to cart failed: 500
2026-12-26T07:08:37.675Z ERROR cart: cannot reach redis
2026-12-26T07:08:38.675Z INFO basket: served request 36 in 12 ms
2026-12-26T07:08:38.675Z INFO cart: served request 36 in 12 ms
2026-12-26T07:08:38.675Z ERROR basket: call to cart failed: 500
2026-12-26T07:08:38.675Z ERROR cart: cannot reach redis
2026-12-26T07:08:39.675Z INFO basket: served request 35 in 12 ms
2026-12-26T07:08:39.675Z INFO cart: served request 35 in 12 ms
2026-12-26T07:08:39.675Z ERROR basket: call to cart failed: 500
2026-12-26T07:08:39.675Z ERROR cart: cannot reach redis
2026-12-26T07:08:40.675Z INFO basket: served request 34 in 12 ms
2026-12-26T07:08:40.675Z INFO cart: served request 34 in 12 ms
2026-12-26T07:08:40.675Z ERROR basket: call to cart failed: 500
2026-12-26T07:08:40.675Z ERROR cart: cannot reach redis
2026-12-26T07:08:41.675Z INFO basket: served request 33 in 12 ms
2026-12-26T07:08:41.675Z INFO cart: served request 33 in 12 ms
2026-12-26T07:08:41.675Z ERROR basket: call to cart failed: 500
2026-12-26T07:08:41.675Z ERROR cart: cannot reach redis
2026-12-26T07:08:42.675Z INFO basket: served request 32 in 12 ms
2026-12-26T07:08:42.675Z INFO cart: served request 32 in 12 ms
2026-12-26T07:08:42.675Z ERROR basket: call to cart failed: 500
2026-12-26T07:08:42.675Z ERROR cart: cannot reach redis
2026-12-26T07:08:43.675Z INFO basket: served request 31 in 12 ms
2026-12-26T07:08:43.675Z INFO cart: served request 31 in 12 ms
2026-12-26T07:08:43.675Z ERROR basket: call to cart failed: 500
2026-12-26T07:08:43.675Z ERROR cart: cannot reach redis
2026-12-26T07:08:44.675Z INFO basket: served request 30 in 12 ms
2026-12-26T07:08:44.675Z INFO cart: served request 30 in 12 ms
2026-12-26T07:08:44.675Z ERROR basket: call to cart failed: 500
2026-12-26T07:08:44.675Z ERROR cart: cannot reach redis
2026-12-26T07:08:45.675Z INFO basket: served request 29 in 12 ms
2026-12-26T07:08:45.675Z INFO cart: served request 29 in 12 ms
2026-12-26T07:08:45.675Z ERROR basket: call to cart failed: 500
2026-12-26T07:08:45.675Z ERROR cart: cannot reach redis
2026-12-26T07:08:46.675Z INFO basket: served request 28 in 12 ms
2026-12-26T07:08:46.675Z INFO cart: served request 28 in 12 ms
2026-12-26T07:08:46.675Z ERROR basket: call to cart failed: 500
2026-12-26T07:08:46.675Z ERROR cart: cannot reach redis
2026-12-26T07:08:47.675Z INFO basket: served request 27 in 12 ms
2026-12-26T07:08:47.675Z INFO cart: served request 27 in 12 ms
2026-12-26T07:08:47.675Z ERROR basket: call to cart failed: 500
2026-12-26T07:08:47.675Z ERROR cart: cannot reach redis
2026-12-26T07:08:48.675Z INFO basket: served request 26 in 12 ms
2026-12-26T07:08:48.675Z INFO cart: served request 26 in 12 ms
2026-12-26T07:08:48.675Z ERROR basket: call to cart failed: 500
2026-12-26T07:08:48.675Z ERROR cart: cannot reach redis
2026-12-26T07:08:49.675Z INFO basket: served request 25 in 12 ms
2026-12-26T07:08:49.675Z INFO cart: served request 25 in 12 ms
2026-12-26T07:08:49.675Z ERROR basket: call to cart failed: 500
2026-12-26T07:08:49.675Z ERROR cart: cannot reach redis
2026-12-26T07:08:50.675Z INFO basket: served request 24 in 12 ms
2026-12-26T07:08:50.675Z INFO cart: served request 24 in 12 ms
2026-12-26T07:08:50.675Z ERROR basket: call to cart failed: 500
2026-12-26T07:08:50.675Z ERROR cart: cannot reach redis
2026-12-26T07:08:51.675Z INFO basket: served request 23 in 12 ms
2026-12-26T07:08:51.675Z INFO cart: served request 23 in 12 ms
2026-12-26T07:08:51.675Z ERROR basket: call to cart failed: 500
2026-12-26T07:08:51.675Z ERROR cart: cannot reach redis
2026-12-26T07:08:52.675Z INFO basket: served request 22 in 12 ms
2026-12-26T07:08:52.675Z INFO cart: served request 22 in 12 ms
2026-12-26T07:08:52.675Z ERROR basket: call to cart failed: 500
2026-12-26T07:08:52.675Z ERROR cart: cannot reach redis
2026-12-26T07:08:53.675Z INFO basket: served request 21 in 12 ms
2026-12-26T07:08:53.675Z INFO cart: served request 21 in 12 ms
2026-12-26T07:08:53.675Z ERROR basket: call to cart failed: 500
2026-12-26T07:08:53.675Z ERROR cart: cannot reach redis
2026-12-26T07:08:54.675Z INFO basket: served request 20 in 12 ms
2026-12-26T07:08:54.675Z INFO cart: served request 20 in 12 ms
2026-12-26T07:08:54.675Z ERROR basket: call to cart failed: 500
2026-12-26T07:08:54.675Z ERROR cart: cannot reach redis
2026-12-26T07:08:55.675Z INFO basket: served request 19 in 12 ms
2026-12-26T07:08:55.675Z INFO cart: served request 19 in 12 ms
2026-12-26T07:08:55.675Z ERROR basket: call to cart failed: 500
2026-12-26T07:08:55.675Z ERROR cart: cannot reach redis
2026-12-26T07:08:56.675Z INFO basket: served request 18 in 12 ms
2026-12-26T07:08:56.675Z INFO cart: served request 18 in 12 ms
2026-12-26T07:08:56.675Z ERROR basket: call to cart failed: 500
2026-12-26T07:08:56.675Z ERROR cart: cannot reach redis
2026-12-26T07:08:57.675Z INFO basket: served request 17 in 12 ms
2026-12-26T07:08:57.675Z INFO cart: served request 17 in 12 ms
2026-12-26T07:08:57.675Z ERROR basket: call to cart failed: 500
2026-12-26T07:08:57.675Z ERROR cart: cannot reach redis
2026-12-26T07:08:58.675Z INFO basket: served request 16 in 12 ms
2026-12-26T07:08:58.675Z INFO cart: served request 16 in 12 ms
2026-12-26T07:08:58.675Z ERROR basket: call to cart failed: 500
2026-12-26T07:08:58.675Z ERROR cart: cannot reach redis
2026-12-26T07:08:59.675Z INFO basket: served request 15 in 12 ms
2026-12-26T07:08:59.675Z INFO cart: served request 15 in 12 ms
2026-12-26T07:08:59.675Z ERROR basket: call to cart failed: 500
2026-12-26T07:08:59.675Z ERROR cart: cannot reach redis
2026-12-26T07:09:00.675Z INFO basket: served request 14 in 12 ms
2026-12-26T07:09:00.675Z INFO cart: served request 14 in 12 ms
2026-12-26T07:09:00.675Z ERROR basket: call to cart failed: 500
2026-12-26T07:09:00.675Z ERROR cart: cannot reach redis
2026-12-26T07:09:01.675Z INFO basket: served request 13 in 12 ms
2026-12-26T07:09:01.675Z INFO cart: served request 13 in 12 ms
2026-12-26T07:09:01.675Z ERROR basket: call to cart failed: 500
2026-12-26T07:09:01.675Z ERROR cart: cannot reach redis
2026-12-26T07:09:02.675Z INFO basket: served request 12 in 12 ms
2026-12-26T07:09:02.675Z INFO cart: served request 12 in 12 ms
2026-12-26T07:09:02.675Z ERROR basket: call to cart failed: 500
2026-12-26T07:09:02.675Z ERROR cart: cannot reach redis
2026-12-26T07:09:03.675Z INFO basket: served request 11 in 12 ms
2026-12-26T07:09:03.675Z INFO cart: served request 11 in 12 ms
2026-12-26T07:09:03.675Z ERROR basket: call to cart failed: 500
2026-12-26T07:09:03.675Z ERROR cart: cannot reach redis
2026-12-26T07:09:04.675Z INFO basket: served request 10 in 12 ms
2026-12-26T07:09:04.675Z INFO cart: served request 10 in 12 ms
2026-12-26T07:09:04.675Z ERROR basket: call to cart failed: 500
2026-12-26T07:09:04.675Z ERROR cart: cannot reach redis
2026-12-26T07:09:05.675Z INFO basket: served request 9 in 12 ms
2026-12-26T07:09:05.675Z INFO cart: served request 9 in 12 ms
2026-12-26T07:09:05.675Z ERROR basket: call to cart failed: 500
2026-12-26T07:09:05.675Z ERROR cart: cannot reach redis
2026-12-26T07:09:06.675Z INFO basket: served request 8 in 12 ms
2026-12-26T07:09:06.675Z INFO cart: served request 8 in 12 ms
2026-12-26T07:09:06.675Z ERROR basket: call to cart failed: 500
2026-12-26T07:09:06.675Z ERROR cart: cannot reach redis
2026-12-26T07:09:07.675Z INFO basket: served request 7 in 12 ms
2026-12-26T07:09:07.675Z INFO cart: served request 7 in 12 ms
2026-12-26T07:09:07.675Z ERROR basket: call to cart failed: 500
2026-12-26T07:09:07.675Z ERROR cart: cannot reach redis
2026-12-26T07:09:08.675Z INFO basket: served request 6 in 12 ms
2026-12-26T07:09:08.675Z INFO cart: served request 6 in 12 ms
2026-12-26T07:09:08.675Z ERROR basket: call to cart failed: 500
2026-12-26T07:09:08.675Z ERROR cart: cannot reach redis
2026-12-26T07:09:09.675Z INFO basket: served request 5 in 12 ms
2026-12-26T07:09:09.675Z INFO cart: served request 5 in 12 ms
2026-12-26T07:09:09.675Z ERROR basket: call to cart failed: 500
2026-12-26T07:09:09.675Z ERROR cart: cannot reach redis
2026-12-26T07:09:10.675Z INFO basket: served request 4 in 12 ms
2026-12-26T07:09:10.675Z INFO cart: served request 4 in 12 ms
2026-12-26T07:09:10.675Z ERROR basket: call to cart failed: 500
2026-12-26T07:09:10.675Z ERROR cart: cannot reach redis
2026-12-26T07:09:11.675Z INFO basket: served request 3 in 12 ms
2026-12-26T07:09:11.675Z INFO cart: served request 3 in 12 ms
2026-12-26T07:09:11.675Z ERROR basket: call to cart failed: 500
2026-12-26T07:09:11.675Z ERROR cart: cannot reach redis',NULL,NULL,1.79826895494868302348e+09);
INSERT INTO "evidence" VALUES('incident-19f8abd5b72542c297bd20c2aa46a817',3,'changes','2026-12-26T06:04:14Z to 2026-12-26T07:09:14Z','ok','1 change from 2026-12-26T06:04:14Z to 2026-12-26T07:09:14Z, deploys first.
2026-12-26T07:09:14Z search deploy: Deployed v42','2026-12-26T07:09:14Z search deploy: Deployed v42',NULL,NULL,1.79826895496019101144e+09);
INSERT INTO "evidence" VALUES('incident-19f8abd5b72542c297bd20c2aa46a817',4,'find_suspects','clues about cart','ok','cart: basket names it in its log ×57 from 07:08:15 UTC: "call to cart failed: 500"
cart: new log line ×57 from 07:08:15 UTC: "cannot reach redis"
cart: those that depend on it suffer too: basket',NULL,NULL,NULL,1.7982689549699189663e+09);
INSERT INTO "evidence" VALUES('incident-19f8abd5b72542c297bd20c2aa46a817',5,'find_suspects','clues about search','ok','search: changed at 07:09:14 UTC: "Deployed v42"',NULL,NULL,NULL,1.79826895497591900821e+09);
INSERT INTO "evidence" VALUES('incident-19f8abd5b72542c297bd20c2aa46a817',6,'submit_report','{"summary": "cart is failing.", "cause": "It began in cart.", "service": "cart", "confidence": "medium", "claims": [{"text": "cart logs errors.", "evidence": ["E2"]}], "next_steps": ["Restart"]}','ok','Accepted.',NULL,NULL,NULL,1.79826895517370939255e+09);
INSERT INTO "evidence" VALUES('incident-19f8abd5b72542c297bd20c2aa46a817',7,'restart','{"service": "cart"}','ok','Proposal 2 waits for a person''s approval, and has its own card. It has not run yet.
touch restarted-cart',NULL,NULL,NULL,1.79826895526984858507e+09);
CREATE TABLE files (
	session_id TEXT NOT NULL, 
	name TEXT NOT NULL, 
	digest TEXT NOT NULL, 
	size INTEGER NOT NULL, 
	at DOUBLE NOT NULL, 
	content BLOB NOT NULL, 
	CONSTRAINT files_pk PRIMARY KEY (session_id, name), 
	CONSTRAINT files_session_id_fk FOREIGN KEY(session_id) REFERENCES sessions (id) ON DELETE CASCADE
);
INSERT INTO "files" VALUES('slack-C0GENERAL-1798268953.000021','notes.txt','008ea0e21c72a4747240fdc01cfa724141a0155339160a34d40b922533c14b2d',30,1.79826895395985579487e+09,X'54686520706F6F6C20686F6C647320323020636F6E6E656374696F6E732E');
CREATE TABLE inbox (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	session_id TEXT NOT NULL, 
	message TEXT NOT NULL, 
	author TEXT, 
	typed TEXT, 
	at DOUBLE NOT NULL, 
	CONSTRAINT inbox_session_id_fk FOREIGN KEY(session_id) REFERENCES sessions (id) ON DELETE CASCADE
);
INSERT INTO "inbox" VALUES(1,'incident-61fe83843fc04ca2bbc5fc94371290a9','{"role": "user", "text": "(alert) HighErrorRate storefront began to fire.", "images": [], "calls": [], "state": null, "call_id": null, "evidence_id": null}',NULL,NULL,1.79826894959260821338e+09);
INSERT INTO "inbox" VALUES(2,'incident-61fe83843fc04ca2bbc5fc94371290a9','{"role": "user", "text": "(report) payments is the likely cause of HighErrorRate.\nSuspects ranked by code, with high confidence. It began at 2026-12-26T07:08:10Z.\n1. payments (0.61)\n   - [E4, E2] storefront names it in its log \u00d757 from 07:08:10 UTC: \"call to payments failed: 500\"\n   - [E4, E2] new log line \u00d757 from 07:08:10 UTC: \"connection pool exhausted\"\n   - [E4] those that depend on it suffer too: storefront\nShowing symptoms: payments, storefront\nNot checked, so not known to be healthy: Metrics: no source is set up for this alert\nEvidence, which read_evidence opens:\n[E2] search_logs: 114 errors and 0 warnings in 708 log records from 2026-12-26T07:04:09Z to 2026-12-26T07:0\u2026\n[E3] changes: No changes were seen from 2026-12-26T06:04:09Z to 2026-12-26T07:09:09Z.\n[E4] find_suspects: payments: storefront names it in its log \u00d757 from 07:08:10 UTC: \"call to payments failed:\u2026", "images": [], "calls": [], "state": null, "call_id": null, "evidence_id": null}',NULL,NULL,1.79826894979694271083e+09);
INSERT INTO "inbox" VALUES(3,'incident-61fe83843fc04ca2bbc5fc94371290a9','{"role": "user", "text": "(report) payments is failing.\n{\"cause\":\"It began in payments.\",\"claims\":[{\"text\":\"payments logs errors.\",\"evidence\":[\"E2\"],\"verified\":true}],\"next_steps\":[\"Restart\"]}", "images": [], "calls": [], "state": null, "call_id": null, "evidence_id": null}',NULL,NULL,1.79826895072340893749e+09);
INSERT INTO "inbox" VALUES(4,'incident-61fe83843fc04ca2bbc5fc94371290a9','{"role": "user", "text": "Proposal 1 proposed (triage): touch restarted-payments\n", "images": [], "calls": [], "state": null, "call_id": null, "evidence_id": null}',NULL,NULL,1.79826895076676177972e+09);
INSERT INTO "inbox" VALUES(5,'incident-61fe83843fc04ca2bbc5fc94371290a9','{"role": "user", "text": "Proposal 1 approved (alice (U0ALICE)): touch restarted-payments\n", "images": [], "calls": [], "state": null, "call_id": null, "evidence_id": null}',NULL,NULL,1.79826895088406300544e+09);
INSERT INTO "inbox" VALUES(6,'incident-61fe83843fc04ca2bbc5fc94371290a9','{"role": "user", "text": "Proposal 1 done (PulseAgent): touch restarted-payments\ntouch exited with status 0.", "images": [], "calls": [], "state": null, "call_id": null, "evidence_id": null}',NULL,NULL,1.79826895092504882812e+09);
INSERT INTO "inbox" VALUES(7,'incident-61fe83843fc04ca2bbc5fc94371290a9','{"role": "user", "text": "(resolved) Every alert has resolved.", "images": [], "calls": [], "state": null, "call_id": null, "evidence_id": null}',NULL,NULL,1.79826895238318419461e+09);
INSERT INTO "inbox" VALUES(8,'incident-61fe83843fc04ca2bbc5fc94371290a9','{"role": "user", "text": "(verdict) \u2705 The fix held. The alert has been clear for 1 s since restart(service=payments). The new errors in the log have stopped.", "images": [], "calls": [], "state": null, "call_id": null, "evidence_id": null}',NULL,NULL,1.79826895387079834943e+09);
INSERT INTO "inbox" VALUES(12,'incident-19f8abd5b72542c297bd20c2aa46a817','{"role": "user", "text": "(alert) CartErrors basket began to fire.", "images": [], "calls": [], "state": null, "call_id": null, "evidence_id": null}',NULL,NULL,1.7982689547414979935e+09);
INSERT INTO "inbox" VALUES(13,'incident-19f8abd5b72542c297bd20c2aa46a817','{"role": "user", "text": "(report) cart is the likely cause of CartErrors.\nSuspects ranked by code, with high confidence. It began at 2026-12-26T07:08:15Z.\n1. cart (0.61)\n   - [E4, E2] basket names it in its log \u00d757 from 07:08:15 UTC: \"call to cart failed: 500\"\n   - [E4, E2] new log line \u00d757 from 07:08:15 UTC: \"cannot reach redis\"\n   - [E4] those that depend on it suffer too: basket\n2. search (0.29)\n   - [E5, E3] changed at 07:09:14 UTC: \"Deployed v42\"\nShowing symptoms: basket, cart\nNot checked, so not known to be healthy: Metrics: no source is set up for this alert\nEvidence, which read_evidence opens:\n[E2] search_logs: 114 errors and 0 warnings in 708 log records from 2026-12-26T07:04:14Z to 2026-12-26T07:0\u2026\n[E3] changes: 1 change from 2026-12-26T06:04:14Z to 2026-12-26T07:09:14Z, deploys first.\n[E4] find_suspects: cart: basket names it in its log \u00d757 from 07:08:15 UTC: \"call to cart failed: 500\"\n[E5] find_suspects: search: changed at 07:09:14 UTC: \"Deployed v42\"", "images": [], "calls": [], "state": null, "call_id": null, "evidence_id": null}',NULL,NULL,1.79826895502015662192e+09);
INSERT INTO "inbox" VALUES(14,'incident-19f8abd5b72542c297bd20c2aa46a817','{"role": "user", "text": "(report) cart is failing.\n{\"cause\":\"It began in cart.\",\"claims\":[{\"text\":\"cart logs errors.\",\"evidence\":[\"E2\"],\"verified\":true}],\"next_steps\":[\"Restart\"]}", "images": [], "calls": [], "state": null, "call_id": null, "evidence_id": null}',NULL,NULL,1.79826895521004247666e+09);
INSERT INTO "inbox" VALUES(15,'incident-19f8abd5b72542c297bd20c2aa46a817','{"role": "user", "text": "Proposal 2 proposed (triage): touch restarted-cart\n", "images": [], "calls": [], "state": null, "call_id": null, "evidence_id": null}',NULL,NULL,1.79826895525842308997e+09);
INSERT INTO "inbox" VALUES(16,'unanswered','{"role": "user", "text": "[2026-12-26T07:09:15Z] Ada: Is the disk full?", "images": [], "calls": [], "state": null, "call_id": null, "evidence_id": null}','Ada (UADA)','Is the disk full?',1.79826895563204312324e+09);
CREATE TABLE incidents (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	session_id TEXT NOT NULL, 
	kind TEXT NOT NULL, 
	title TEXT NOT NULL, 
	severity TEXT NOT NULL, 
	route TEXT NOT NULL, 
	labels TEXT NOT NULL, 
	generator_url TEXT NOT NULL, 
	started_at DOUBLE NOT NULL, 
	opened_at DOUBLE NOT NULL, 
	active_at DOUBLE NOT NULL, 
	resolved_at DOUBLE, 
	round INTEGER NOT NULL, 
	unseen TEXT NOT NULL, 
	diagnosis TEXT, 
	suspect TEXT, 
	report TEXT, 
	feedback TEXT, 
	correction TEXT, 
	fixed BOOLEAN NOT NULL, 
	joined INTEGER, 
	tokens INTEGER NOT NULL, 
	CONSTRAINT incidents_session_id_fk FOREIGN KEY(session_id) REFERENCES sessions (id) ON DELETE CASCADE, 
	CONSTRAINT incidents_session_id_uq UNIQUE (session_id)
);
INSERT INTO "incidents" VALUES(1,'incident-61fe83843fc04ca2bbc5fc94371290a9','alert','HighErrorRate','critical','#alerts','{"alertname": "HighErrorRate", "severity": "critical", "service": "storefront"}','',1.79826894955037307742e+09,1.79826894957897543908e+09,1.79826894955037307742e+09,1798268952.34199,1,'{}','{"suspects": [{"service": "payments", "score": 0.61, "findings": [{"text": "storefront names it in its log \u00d757 from 07:08:10 UTC: \"call to payments failed: 500\"", "evidence": ["E4", "E2"], "kind": "blamed"}, {"text": "new log line \u00d757 from 07:08:10 UTC: \"connection pool exhausted\"", "evidence": ["E4", "E2"], "kind": "logs"}, {"text": "those that depend on it suffer too: storefront", "evidence": ["E4"], "kind": "graph"}], "onset": "2026-12-26T07:08:10Z"}], "confidence": "high", "onset": "2026-12-26T07:08:10Z", "affected": ["payments", "storefront"], "expression": null, "new_errors": [["storefront", "call to payments failed: <*>"], ["payments", "connection pool exhausted"]], "signature": ["blamed", "log: connection pool exhausted"], "not_checked": ["Metrics: no source is set up for this alert"], "evidence": [{"id": "E2", "tool": "search_logs", "query": "logs from 2026-12-26T07:04:09Z to 2026-12-26T07:09:09Z", "status": "ok", "text": "114 errors and 0 warnings in 708 log records from 2026-12-26T07:04:09Z to 2026-12-26T07:09:09Z. 4 kinds, 2 new; one example of each:\nNEW and (was N) compare with 2026-12-26T06:54:09Z to 2026-12-26T07:04:09Z.\nErrors/records: payments 57/354, storefront 57/354\nNEW ERROR payments \u00d757 07:08:10\u201307:09:06: connection pool exhausted\nNEW ERROR storefront \u00d757 07:08:10\u201307:09:06: call to payments failed: 500\nINFO payments \u00d7297 (was 301) 07:04:10\u201307:09:06: served request 299 in 12 ms\nINFO storefront \u00d7297 (was 301) 07:04:10\u201307:09:06: served request 299 in 12 ms", "detail": null, "link": null, "code": null}, {"id": "E3", "tool": "changes", "query": "2026-12-26T06:04:09Z to 2026-12-26T07:09:09Z", "status": "empty", "text": "No changes were seen from 2026-12-26T06:04:09Z to 2026-12-26T07:09:09Z.", "detail": null, "link": null, "code": null}, {"id": "E4", "tool": "find_suspects", "query": "clues about payments", "status": "ok", "text": "payments: storefront names it in its log \u00d757 from 07:08:10 UTC: \"call to payments failed: 500\"\npayments: new log line \u00d757 from 07:08:10 UTC: \"connection pool exhausted\"\npayments: those that depend on it suffer too: storefront", "detail": null, "link": null, "code": null}], "chart": null}','payments','{"summary": "payments is failing.", "cause": "It began in payments.", "confidence": "medium", "written_by": "model", "suspects": [{"service": "payments", "score": 0.61, "evidence": ["E4", "E2"]}], "claims": [{"text": "payments logs errors.", "evidence": ["E2"], "verified": true}], "next_steps": ["Restart"], "risk": "", "undo": "", "runbook": null, "not_checked": ["Metrics: no source is set up for this alert"], "action": null, "evidence": [{"id": "E1", "tool": "alert", "query": "HighErrorRate", "status": "ok", "summary": "HighErrorRate began to fire at 2026-12-26T07:09:09Z", "link": null}, {"id": "E2", "tool": "search_logs", "query": "logs from 2026-12-26T07:04:09Z to 2026-12-26T07:09:09Z", "status": "ok", "summary": "114 errors and 0 warnings in 708 log records from 2026-12-26T07:04:09Z to 2026-12-26T07:09:09Z. 4 kinds, 2 new; one example of each:", "link": null}, {"id": "E3", "tool": "changes", "query": "2026-12-26T06:04:09Z to 2026-12-26T07:09:09Z", "status": "empty", "summary": "No changes were seen from 2026-12-26T06:04:09Z to 2026-12-26T07:09:09Z.", "link": null}, {"id": "E4", "tool": "find_suspects", "query": "clues about payments", "status": "ok", "summary": "payments: storefront names it in its log \u00d757 from 07:08:10 UTC: \"call to payments failed: 500\"", "link": null}], "service": "payments", "since": "2026-12-26T07:08:10Z", "affected": ["payments", "storefront"], "warnings": [], "recognised": null, "footnote": "Written by fake-model. Code checked its claims against the evidence."}',NULL,NULL,1,NULL,2503);
INSERT INTO "incidents" VALUES(2,'incident-19f8abd5b72542c297bd20c2aa46a817','alert','CartErrors','critical','#alerts','{"alertname": "CartErrors", "severity": "critical", "service": "basket"}','',1.79826895468041300773e+09,1.79826895473476028441e+09,1.79826895468041300773e+09,NULL,1,'{}','{"suspects": [{"service": "cart", "score": 0.61, "findings": [{"text": "basket names it in its log \u00d757 from 07:08:15 UTC: \"call to cart failed: 500\"", "evidence": ["E4", "E2"], "kind": "blamed"}, {"text": "new log line \u00d757 from 07:08:15 UTC: \"cannot reach redis\"", "evidence": ["E4", "E2"], "kind": "logs"}, {"text": "those that depend on it suffer too: basket", "evidence": ["E4"], "kind": "graph"}], "onset": "2026-12-26T07:08:15Z"}, {"service": "search", "score": 0.29, "findings": [{"text": "changed at 07:09:14 UTC: \"Deployed v42\"", "evidence": ["E5", "E3"], "kind": "deploy"}], "onset": null}], "confidence": "high", "onset": "2026-12-26T07:08:15Z", "affected": ["basket", "cart"], "expression": null, "new_errors": [["basket", "call to cart failed: <*>"], ["cart", "cannot reach redis"]], "signature": ["blamed", "log: cannot reach redis"], "not_checked": ["Metrics: no source is set up for this alert"], "evidence": [{"id": "E2", "tool": "search_logs", "query": "logs from 2026-12-26T07:04:14Z to 2026-12-26T07:09:14Z", "status": "ok", "text": "114 errors and 0 warnings in 708 log records from 2026-12-26T07:04:14Z to 2026-12-26T07:09:14Z. 4 kinds, 2 new; one example of each:\nNEW and (was N) compare with 2026-12-26T06:54:14Z to 2026-12-26T07:04:14Z.\nErrors/records: basket 57/354, cart 57/354\nNEW ERROR basket \u00d757 07:08:15\u201307:09:11: call to cart failed: 500\nNEW ERROR cart \u00d757 07:08:15\u201307:09:11: cannot reach redis\nINFO basket \u00d7297 (was 301) 07:04:15\u201307:09:11: served request 299 in 12 ms\nINFO cart \u00d7297 (was 301) 07:04:15\u201307:09:11: served request 299 in 12 ms", "detail": null, "link": null, "code": null}, {"id": "E3", "tool": "changes", "query": "2026-12-26T06:04:14Z to 2026-12-26T07:09:14Z", "status": "ok", "text": "1 change from 2026-12-26T06:04:14Z to 2026-12-26T07:09:14Z, deploys first.\n2026-12-26T07:09:14Z search deploy: Deployed v42", "detail": null, "link": null, "code": null}, {"id": "E4", "tool": "find_suspects", "query": "clues about cart", "status": "ok", "text": "cart: basket names it in its log \u00d757 from 07:08:15 UTC: \"call to cart failed: 500\"\ncart: new log line \u00d757 from 07:08:15 UTC: \"cannot reach redis\"\ncart: those that depend on it suffer too: basket", "detail": null, "link": null, "code": null}, {"id": "E5", "tool": "find_suspects", "query": "clues about search", "status": "ok", "text": "search: changed at 07:09:14 UTC: \"Deployed v42\"", "detail": null, "link": null, "code": null}], "chart": null}','cart','{"summary": "cart is failing.", "cause": "It began in cart.", "confidence": "medium", "written_by": "model", "suspects": [{"service": "cart", "score": 0.61, "evidence": ["E4", "E2"]}, {"service": "search", "score": 0.29, "evidence": ["E5", "E3"]}], "claims": [{"text": "cart logs errors.", "evidence": ["E2"], "verified": true}], "next_steps": ["Restart"], "risk": "", "undo": "", "runbook": null, "not_checked": ["Metrics: no source is set up for this alert"], "action": null, "evidence": [{"id": "E1", "tool": "alert", "query": "CartErrors", "status": "ok", "summary": "CartErrors began to fire at 2026-12-26T07:09:14Z", "link": null}, {"id": "E2", "tool": "search_logs", "query": "logs from 2026-12-26T07:04:14Z to 2026-12-26T07:09:14Z", "status": "ok", "summary": "114 errors and 0 warnings in 708 log records from 2026-12-26T07:04:14Z to 2026-12-26T07:09:14Z. 4 kinds, 2 new; one example of each:", "link": null}, {"id": "E3", "tool": "changes", "query": "2026-12-26T06:04:14Z to 2026-12-26T07:09:14Z", "status": "ok", "summary": "1 change from 2026-12-26T06:04:14Z to 2026-12-26T07:09:14Z, deploys first.", "link": null}, {"id": "E4", "tool": "find_suspects", "query": "clues about cart", "status": "ok", "summary": "cart: basket names it in its log \u00d757 from 07:08:15 UTC: \"call to cart failed: 500\"", "link": null}, {"id": "E5", "tool": "find_suspects", "query": "clues about search", "status": "ok", "summary": "search: changed at 07:09:14 UTC: \"Deployed v42\"", "link": null}], "service": "cart", "since": "2026-12-26T07:08:15Z", "affected": ["basket", "cart"], "warnings": [], "recognised": null, "footnote": "Written by fake-model. Code checked its claims against the evidence."}',NULL,NULL,0,NULL,2531);
CREATE TABLE jobs (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	kind TEXT NOT NULL, 
	payload TEXT NOT NULL, 
	session_id TEXT, 
	lane TEXT, 
	held_lane TEXT, 
	priority INTEGER NOT NULL, 
	due_at DOUBLE NOT NULL, 
	owner TEXT, 
	attempts INTEGER NOT NULL, 
	stopped BOOLEAN NOT NULL, 
	created_at DOUBLE NOT NULL, 
	CONSTRAINT jobs_held_lane_uq UNIQUE (held_lane)
);
INSERT INTO "jobs" VALUES(19,'alerts','{"status": "firing", "alerts": [{"status": "firing", "labels": {"alertname": "DiskFull", "severity": "critical", "service": "archive"}, "annotations": {"summary": "DiskFull is firing"}, "starts_at": "2026-12-26T07:09:15.603207Z", "ends_at": null, "generator_url": "", "fingerprint": "541ed7eb777ed7e8"}], "group_key": "DiskFull", "truncated": 0}',NULL,'alerts',NULL,0,1.79826895560467553145e+09,NULL,0,0,1.79826895560467553145e+09);
INSERT INTO "jobs" VALUES(20,'answer','{"session": "unanswered", "card": "answer:1", "question": {"text": "Is the disk full?", "person": {"id": "UADA", "name": "Ada"}, "files": [], "background": ""}}','unanswered','unanswered',NULL,0,1.79826895563563418384e+09,NULL,0,0,1.79826895563563418384e+09);
CREATE TABLE messages (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	session_id TEXT NOT NULL, 
	strand TEXT NOT NULL, 
	message TEXT NOT NULL, 
	author TEXT, 
	typed TEXT, 
	forgotten BOOLEAN NOT NULL, 
	at DOUBLE NOT NULL, 
	CONSTRAINT messages_session_id_fk FOREIGN KEY(session_id) REFERENCES sessions (id) ON DELETE CASCADE
);
INSERT INTO "messages" VALUES(1,'incident-61fe83843fc04ca2bbc5fc94371290a9','triage-1','{"role": "user", "text": "[E1] HighErrorRate began to fire at 2026-12-26T07:09:09Z\n{alertname=\"HighErrorRate\",service=\"storefront\",severity=\"critical\"} HighErrorRate is firing\n\nSuspects ranked by code, with high confidence. It began at 2026-12-26T07:08:10Z.\n1. payments (0.61)\n   - [E4, E2] storefront names it in its log \u00d757 from 07:08:10 UTC: \"call to payments failed: 500\"\n   - [E4, E2] new log line \u00d757 from 07:08:10 UTC: \"connection pool exhausted\"\n   - [E4] those that depend on it suffer too: storefront\nShowing symptoms: payments, storefront\nNot checked, so not known to be healthy: Metrics: no source is set up for this alert\nEvidence, which read_evidence opens:\n[E2] search_logs: 114 errors and 0 warnings in 708 log records from 2026-12-26T07:04:09Z to 2026-12-26T07:0\u2026\n[E3] changes: No changes were seen from 2026-12-26T06:04:09Z to 2026-12-26T07:09:09Z.\n[E4] find_suspects: payments: storefront names it in its log \u00d757 from 07:08:10 UTC: \"call to payments failed:\u2026", "images": [], "calls": [], "state": null, "call_id": null, "evidence_id": null}',NULL,NULL,0,1.7982689498680341244e+09);
INSERT INTO "messages" VALUES(2,'incident-61fe83843fc04ca2bbc5fc94371290a9','triage-1','{"role": "assistant", "text": "", "images": [], "calls": [{"id": "call_1", "name": "submit_report", "arguments": "{\"summary\": \"payments is failing.\", \"cause\": \"It began in payments.\", \"service\": \"payments\", \"confidence\": \"medium\", \"claims\": [{\"text\": \"payments logs errors.\", \"evidence\": [\"E2\"]}], \"next_steps\": [\"Restart\"]}"}], "state": null, "call_id": null, "evidence_id": null}',NULL,NULL,0,1798268950.65354);
INSERT INTO "messages" VALUES(3,'incident-61fe83843fc04ca2bbc5fc94371290a9','triage-1','{"role": "tool", "text": "[E5] Accepted.", "images": [], "calls": [], "state": null, "call_id": "call_1", "evidence_id": "E5"}',NULL,NULL,0,1.79826895069541740413e+09);
INSERT INTO "messages" VALUES(4,'slack-C0GENERAL-1798268953.000021','','{"role": "user", "text": "[2026-12-26T07:09:14Z] alice: what is wrong?\n\nUploaded notes.txt:\n[E1] notes.txt: 1 line(s).\nThe pool holds 20 connections.", "images": [], "calls": [], "state": null, "call_id": null, "evidence_id": null}','alice (U0ALICE)','what is wrong?
📎 notes.txt',0,1.79826895430852246289e+09);
INSERT INTO "messages" VALUES(5,'slack-C0GENERAL-1798268953.000021','','{"role": "assistant", "text": "The pool is full. \u8fde\u63a5\u6c60\u5df2\u6ee1\u3002", "images": [], "calls": [], "state": null, "call_id": null, "evidence_id": null}',NULL,NULL,0,1.79826895432866454118e+09);
INSERT INTO "messages" VALUES(6,'slack-C0GENERAL-1798268953.000021','','{"role": "user", "text": "[2026-12-26T07:09:14Z] alice: and now?", "images": [], "calls": [], "state": null, "call_id": null, "evidence_id": null}','alice (U0ALICE)','and now?',0,1.79826895445232915879e+09);
INSERT INTO "messages" VALUES(7,'slack-C0GENERAL-1798268953.000021','','{"role": "assistant", "text": "", "images": [], "calls": [{"id": "call_2", "name": "search_logs", "arguments": "{}"}], "state": null, "call_id": null, "evidence_id": null}',NULL,NULL,0,1.79826895449275135996e+09);
INSERT INTO "messages" VALUES(8,'slack-C0GENERAL-1798268953.000021','','{"role": "tool", "text": "[E2] 57 errors and 0 warnings in 655 log records from 2026-12-26T06:39:14Z to 2026-12-26T07:09:14Z. 2 kinds; one example of each:\nThere are no earlier logs to compare with, so nothing is marked new.\nERROR storefront \u00d757 07:08:10\u201307:09:06: call to payments failed: 500\nINFO storefront \u00d7598 06:59:09\u201307:09:06: served request 600 in 12 ms", "images": [], "calls": [], "state": null, "call_id": "call_2", "evidence_id": "E2"}',NULL,NULL,0,1.79826895455534219742e+09);
INSERT INTO "messages" VALUES(9,'slack-C0GENERAL-1798268953.000021','','{"role": "assistant", "text": "The pool is full. \u8fde\u63a5\u6c60\u5df2\u6ee1\u3002", "images": [], "calls": [], "state": null, "call_id": null, "evidence_id": null}',NULL,NULL,0,1.79826895457605242731e+09);
INSERT INTO "messages" VALUES(10,'slack-C0GENERAL-1798268953.000021','','{"role": "user", "text": "[2026-12-26T07:09:14Z] alice: \u73b0\u5728\u5462\uff1f", "images": [], "calls": [], "state": null, "call_id": null, "evidence_id": null}','alice (U0ALICE)','现在呢？',0,1.79826895472561430928e+09);
INSERT INTO "messages" VALUES(11,'slack-C0GENERAL-1798268953.000021','','{"role": "assistant", "text": "The pool is full. \u8fde\u63a5\u6c60\u5df2\u6ee1\u3002", "images": [], "calls": [], "state": null, "call_id": null, "evidence_id": null}',NULL,NULL,0,1.79826895490092468262e+09);
INSERT INTO "messages" VALUES(12,'incident-19f8abd5b72542c297bd20c2aa46a817','triage-1','{"role": "user", "text": "[E1] CartErrors began to fire at 2026-12-26T07:09:14Z\n{alertname=\"CartErrors\",service=\"basket\",severity=\"critical\"} CartErrors is firing\n\nSuspects ranked by code, with high confidence. It began at 2026-12-26T07:08:15Z.\n1. cart (0.61)\n   - [E4, E2] basket names it in its log \u00d757 from 07:08:15 UTC: \"call to cart failed: 500\"\n   - [E4, E2] new log line \u00d757 from 07:08:15 UTC: \"cannot reach redis\"\n   - [E4] those that depend on it suffer too: basket\n2. search (0.29)\n   - [E5, E3] changed at 07:09:14 UTC: \"Deployed v42\"\nShowing symptoms: basket, cart\nNot checked, so not known to be healthy: Metrics: no source is set up for this alert\nEvidence, which read_evidence opens:\n[E2] search_logs: 114 errors and 0 warnings in 708 log records from 2026-12-26T07:04:14Z to 2026-12-26T07:0\u2026\n[E3] changes: 1 change from 2026-12-26T06:04:14Z to 2026-12-26T07:09:14Z, deploys first.\n[E4] find_suspects: cart: basket names it in its log \u00d757 from 07:08:15 UTC: \"call to cart failed: 500\"\n[E5] find_suspects: search: changed at 07:09:14 UTC: \"Deployed v42\"", "images": [], "calls": [], "state": null, "call_id": null, "evidence_id": null}',NULL,NULL,0,1.79826895508750844005e+09);
INSERT INTO "messages" VALUES(13,'incident-19f8abd5b72542c297bd20c2aa46a817','triage-1','{"role": "assistant", "text": "", "images": [], "calls": [{"id": "call_3", "name": "submit_report", "arguments": "{\"summary\": \"cart is failing.\", \"cause\": \"It began in cart.\", \"service\": \"cart\", \"confidence\": \"medium\", \"claims\": [{\"text\": \"cart logs errors.\", \"evidence\": [\"E2\"]}], \"next_steps\": [\"Restart\"]}"}], "state": null, "call_id": null, "evidence_id": null}',NULL,NULL,0,1.79826895510422205925e+09);
INSERT INTO "messages" VALUES(14,'incident-19f8abd5b72542c297bd20c2aa46a817','triage-1','{"role": "tool", "text": "[E6] Accepted.", "images": [], "calls": [], "state": null, "call_id": "call_3", "evidence_id": "E6"}',NULL,NULL,0,1798268955.17647);
CREATE TABLE outbox (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	session_id TEXT NOT NULL, 
	"key" TEXT NOT NULL, 
	card TEXT NOT NULL, 
	priority INTEGER NOT NULL, 
	version INTEGER NOT NULL, 
	due_at DOUBLE, 
	delivery TEXT, 
	created_at DOUBLE NOT NULL, 
	updated_at DOUBLE NOT NULL, 
	CONSTRAINT outbox_session_id_fk FOREIGN KEY(session_id) REFERENCES sessions (id) ON DELETE CASCADE
);
INSERT INTO "outbox" VALUES(1,'incident-61fe83843fc04ca2bbc5fc94371290a9','head','{"markdown": "\u2705 **HighErrorRate** \u00b7 storefront \u00b7 resolved after 3 s\n\nHighErrorRate is firing\n\n2026-12-26 07:09:09 UTC \u2192 2026-12-26 07:09:12 UTC\n\nLikely cause: **payments** (confidence medium)\n\n[incident 1](http://127.0.0.1:8080/#incident/1)", "status": "", "buttons": [], "image": null}',0,4,NULL,'{"messages": [{"ts": "1798268949.000002", "digest": "58eae13c526e0e38"}], "attempt": null, "images": [], "upload": null, "refusals": 0, "refused_version": 0}',1.79826894960826563839e+09,1.79826895238667273523e+09);
INSERT INTO "outbox" VALUES(2,'incident-61fe83843fc04ca2bbc5fc94371290a9','report:1','{"markdown": "**payments is failing.**\n\nIt began in payments.\n\nSince 07:08:10 UTC \u00b7 affects storefront \u00b7 confidence medium\n\n**Do now**\n1. Restart\n\n**Not checked:** Metrics: no source is set up for this alert", "status": "Written by fake-model. Code checked its claims against the evidence.", "buttons": [{"label": "Right", "action": "right", "value": "1:1", "style": "plain", "asks": ""}, {"label": "Wrong, it was\u2026", "action": "wrong", "value": "1:1", "style": "plain", "asks": "What was the real cause?"}], "image": null}',2,2,NULL,'{"messages": [{"ts": "1798268949.000005", "digest": "169f26ef5553af82"}], "attempt": null, "images": [], "upload": null, "refusals": 0, "refused_version": 0}',1.79826894978754067417e+09,1.79826895071570754046e+09);
INSERT INTO "outbox" VALUES(3,'incident-61fe83843fc04ca2bbc5fc94371290a9','evidence:1','{"markdown": "**Evidence**\n- payments logs errors. (E2)\n\n**Looked at**\n- E1 HighErrorRate began to fire at 2026-12-26T07:09:09Z\n- E2 114 errors and 0 warnings in 708 log records from 2026-12-26T07:04:09Z to 2026-12-26T07:09:09Z. 4 kinds, 2 ne\u2026\n- E3 No changes were seen from 2026-12-26T06:04:09Z to 2026-12-26T07:09:09Z.\n- E4 payments: storefront names it in its log \u00d757 from 07:08:10 UTC: \"call to payments failed: 500\"", "status": "", "buttons": [], "image": null}',2,2,NULL,'{"messages": [{"ts": "1798268949.000008", "digest": "6033960e0c25b157"}], "attempt": null, "images": [], "upload": null, "refusals": 0, "refused_version": 0}',1.7982689497913713455e+09,1.79826895071910595894e+09);
INSERT INTO "outbox" VALUES(8,'incident-61fe83843fc04ca2bbc5fc94371290a9','proposal:1','{"markdown": "**Restart one service**\n\n```\ntouch restarted-payments\n```\n\n\u2705 Approved by alice (U0ALICE), and done.\n\n```\ntouch exited with status 0.\n```", "status": "", "buttons": [], "image": null}',1,4,NULL,'{"messages": [{"ts": "1798268950.000011", "digest": "4b9d382db72ea48c"}], "attempt": null, "images": [], "upload": null, "refusals": 0, "refused_version": 0}',1.79826895075068926817e+09,1.79826895092206311228e+09);
INSERT INTO "outbox" VALUES(12,'incident-61fe83843fc04ca2bbc5fc94371290a9','watch:1','{"markdown": "**\u2705 The fix held**\n\nThe alert has been clear for 1 s since restart(service=payments). The new errors in the log have stopped.", "status": "Remembered in higherrorrate-with-payments-suspected-eb2685.md.", "buttons": [], "image": null}',2,3,NULL,'{"messages": [{"ts": "1798268952.000017", "digest": "2872073fdbfed1eb"}], "attempt": null, "images": [], "upload": null, "refusals": 0, "refused_version": 0}',1.79826895095340251917e+09,1.7982689538634903431e+09);
INSERT INTO "outbox" VALUES(24,'slack-C0GENERAL-1798268953.000021','answer:1798268953.000021','{"markdown": "The pool is full. \u8fde\u63a5\u6c60\u5df2\u6ee1\u3002", "status": "", "buttons": [], "image": null}',2,2,NULL,'{"messages": [{"ts": "1798268954.000026", "digest": "3c488da9c075a8f8"}], "attempt": null, "images": [], "upload": null, "refusals": 0, "refused_version": 0}',1.79826895398527789116e+09,1.79826895433268761637e+09);
INSERT INTO "outbox" VALUES(27,'slack-C0GENERAL-1798268953.000021','answer:1798268954.000029','{"markdown": "The pool is full. \u8fde\u63a5\u6c60\u5df2\u6ee1\u3002", "status": "", "buttons": [], "image": null}',2,2,NULL,'{"messages": [{"ts": "1798268954.000034", "digest": "3c488da9c075a8f8"}], "attempt": null, "images": [], "upload": null, "refusals": 0, "refused_version": 0}',1.79826895447574090954e+09,1.79826895457839441294e+09);
INSERT INTO "outbox" VALUES(29,'incident-19f8abd5b72542c297bd20c2aa46a817','head','{"markdown": "\ud83d\udd34 **CartErrors** \u00b7 basket \u00b7 critical\n\nCartErrors is firing\n\nFiring since 2026-12-26 07:09:14 UTC\n\nLikely cause: **cart** (confidence medium)\n\n[incident 2](http://127.0.0.1:8080/#incident/2)", "status": "", "buttons": [], "image": null}',0,3,NULL,'{"messages": [{"ts": "1798268954.000045", "digest": "6ea1e6c27a0f0e0c"}], "attempt": null, "images": [], "upload": null, "refusals": 0, "refused_version": 0}',1.79826895474831056596e+09,1.79826895521682977681e+09);
INSERT INTO "outbox" VALUES(30,'slack-C0GENERAL-1798268953.000021','answer:1798268954.000037','{"markdown": "The pool is full. \u8fde\u63a5\u6c60\u5df2\u6ee1\u3002", "status": "", "buttons": [], "image": null}',2,2,NULL,'{"messages": [{"ts": "1798268954.000048", "digest": "3c488da9c075a8f8"}], "attempt": null, "images": [], "upload": null, "refusals": 0, "refused_version": 0}',1.79826895481765842432e+09,1.79826895493044924736e+09);
INSERT INTO "outbox" VALUES(32,'incident-19f8abd5b72542c297bd20c2aa46a817','report:1','{"markdown": "**cart is failing.**\n\nIt began in cart.\n\nSince 07:08:15 UTC \u00b7 affects basket \u00b7 confidence medium\n\n**Do now**\n1. Restart\n\n**Not checked:** Metrics: no source is set up for this alert", "status": "Written by fake-model. Code checked its claims against the evidence.", "buttons": [{"label": "Right", "action": "right", "value": "2:1", "style": "plain", "asks": ""}, {"label": "Wrong, it was\u2026", "action": "wrong", "value": "2:1", "style": "plain", "asks": "What was the real cause?"}], "image": null}',2,2,NULL,'{"messages": [{"ts": "1798268955.000051", "digest": "2e9d7a7ecd137633"}], "attempt": null, "images": [], "upload": null, "refusals": 0, "refused_version": 0}',1.79826895501159501073e+09,1.79826895519580459595e+09);
INSERT INTO "outbox" VALUES(33,'incident-19f8abd5b72542c297bd20c2aa46a817','evidence:1','{"markdown": "**Evidence**\n- cart logs errors. (E2)\n\n**Other suspects:** search (0.29)\n\n**Looked at**\n- E1 CartErrors began to fire at 2026-12-26T07:09:14Z\n- E2 114 errors and 0 warnings in 708 log records from 2026-12-26T07:04:14Z to 2026-12-26T07:09:14Z. 4 kinds, 2 ne\u2026\n- E3 1 change from 2026-12-26T06:04:14Z to 2026-12-26T07:09:14Z, deploys first.\n- E4 cart: basket names it in its log \u00d757 from 07:08:15 UTC: \"call to cart failed: 500\"\n- E5 search: changed at 07:09:14 UTC: \"Deployed v42\"", "status": "", "buttons": [], "image": null}',2,2,NULL,'{"messages": [{"ts": "1798268955.000054", "digest": "3d4f885e443a5cc7"}], "attempt": null, "images": [], "upload": null, "refusals": 0, "refused_version": 0}',1.79826895501489186293e+09,1.79826895520023751252e+09);
INSERT INTO "outbox" VALUES(38,'incident-19f8abd5b72542c297bd20c2aa46a817','proposal:2','{"markdown": "**Restart one service**\n\n```\ntouch restarted-cart\n```\n\n**Why:** The settings tie it to this alert. cart is failing.\n\n**Risk:** not stated\n\n**To undo:** not stated", "status": "Proposal 2. It expires at 08:09:15 UTC.", "buttons": [{"label": "Approve", "action": "approve", "value": "2", "style": "primary", "asks": ""}, {"label": "Reject", "action": "reject", "value": "2", "style": "danger", "asks": ""}], "image": null}',1,1,NULL,'{"messages": [{"ts": "1798268955.000057", "digest": "bd5af068c699bd1b"}], "attempt": null, "images": [], "upload": null, "refusals": 0, "refused_version": 0}',1.79826895524562692645e+09,1.79826895524562692645e+09);
CREATE TABLE proposals (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	session_id TEXT NOT NULL, 
	proposal TEXT NOT NULL, 
	asker TEXT, 
	state TEXT NOT NULL, 
	decided_by TEXT, 
	outcome TEXT, 
	verdict TEXT, 
	created_at DOUBLE NOT NULL, 
	expires_at DOUBLE NOT NULL, 
	ran_at DOUBLE, 
	CONSTRAINT proposals_session_id_fk FOREIGN KEY(session_id) REFERENCES sessions (id) ON DELETE CASCADE
);
INSERT INTO "proposals" VALUES(1,'incident-61fe83843fc04ca2bbc5fc94371290a9','{"tool": "restart", "arguments": {"service": "payments"}, "plan": {"title": "Restart one service", "exactly": "touch restarted-payments", "risk": "", "undo": "", "approvers": ["U0ALICE"]}, "reason": "The settings tie it to this alert. payments is failing."}',NULL,'done','alice (U0ALICE)','touch exited with status 0.','held',1.79826895074601674079e+09,1.79826955087750148774e+09,1.79826895091643691065e+09);
INSERT INTO "proposals" VALUES(2,'incident-19f8abd5b72542c297bd20c2aa46a817','{"tool": "restart", "arguments": {"service": "cart"}, "plan": {"title": "Restart one service", "exactly": "touch restarted-cart", "risk": "", "undo": "", "approvers": ["U0ALICE"]}, "reason": "The settings tie it to this alert. cart is failing."}',NULL,'proposed',NULL,NULL,NULL,1.79826895523969388008e+09,1.79827255523969388008e+09,NULL);
CREATE TABLE receipts (
	"key" TEXT NOT NULL, 
	at DOUBLE NOT NULL, 
	CONSTRAINT receipts_pk PRIMARY KEY ("key")
);
INSERT INTO "receipts" VALUES('told:incident-61fe83843fc04ca2bbc5fc94371290a9:1:evidence',1.79826894979353523254e+09);
INSERT INTO "receipts" VALUES('told:incident-61fe83843fc04ca2bbc5fc94371290a9:1:model',1.79826895072089338297e+09);
INSERT INTO "receipts" VALUES('slack:U0ALICE:1798268950.000015',1.79826895085259079931e+09);
INSERT INTO "receipts" VALUES('slack:C0GENERAL:1798268953.000021:addressed',1.79826895393286037439e+09);
INSERT INTO "receipts" VALUES('question:slack-C0GENERAL-1798268953.000021:1798268953.000021',1.79826895396318817135e+09);
INSERT INTO "receipts" VALUES('heard:slack-C0GENERAL-1798268953.000021:1798268953.000021',1.79826895397066068645e+09);
INSERT INTO "receipts" VALUES('slack:C0GENERAL:1798268954.000029:addressed',1.79826895441826915735e+09);
INSERT INTO "receipts" VALUES('question:slack-C0GENERAL-1798268953.000021:1798268954.000029',1.79826895444849205012e+09);
INSERT INTO "receipts" VALUES('heard:slack-C0GENERAL-1798268953.000021:1798268954.000029',1.7982689544555928707e+09);
INSERT INTO "receipts" VALUES('slack:trigger-40',1.79826895465170097355e+09);
INSERT INTO "receipts" VALUES('slack:C0GENERAL:1798268954.000037:addressed',1.79826895466152191166e+09);
INSERT INTO "receipts" VALUES('question:slack-C0GENERAL-1798268953.000021:1798268954.000037',1.79826895472264814378e+09);
INSERT INTO "receipts" VALUES('heard:slack-C0GENERAL-1798268953.000021:1798268954.000037',1.79826895472839260099e+09);
INSERT INTO "receipts" VALUES('told:incident-19f8abd5b72542c297bd20c2aa46a817:1:evidence',1.798268955016913414e+09);
INSERT INTO "receipts" VALUES('told:incident-19f8abd5b72542c297bd20c2aa46a817:1:model',1.79826895520644068713e+09);
INSERT INTO "receipts" VALUES('question:unanswered:1',1.79826895562582588202e+09);
CREATE TABLE sessions (
	id TEXT NOT NULL, 
	surface TEXT NOT NULL, 
	title TEXT NOT NULL, 
	channel TEXT, 
	channel_name TEXT, 
	thread TEXT, 
	link TEXT, 
	language TEXT NOT NULL, 
	evidence_count INTEGER NOT NULL, 
	created_at DOUBLE NOT NULL, 
	updated_at DOUBLE NOT NULL, 
	CONSTRAINT sessions_pk PRIMARY KEY (id)
);
INSERT INTO "sessions" VALUES('incident-61fe83843fc04ca2bbc5fc94371290a9','incident','HighErrorRate','C0ALERTS','#alerts','1798268949.000002','http://127.0.0.1:40905/archives/C0ALERTS/p1798268949000002','en',7,1.7982689495790121555e+09,1.79826894966954755781e+09);
INSERT INTO "sessions" VALUES('slack-C0GENERAL-1798268953.000021','slack','what is wrong?','C0GENERAL','#general','1798268953.000021','http://127.0.0.1:40905/archives/C0GENERAL/p1798268953000021','zh',2,1.7982689539298005104e+09,1.79826895472349309918e+09);
INSERT INTO "sessions" VALUES('incident-19f8abd5b72542c297bd20c2aa46a817','incident','CartErrors','C0ALERTS','#alerts','1798268954.000045','http://127.0.0.1:40905/archives/C0ALERTS/p1798268954000045','en',7,1.79826895473479318621e+09,1.79826895482460498813e+09);
INSERT INTO "sessions" VALUES('unanswered','web','Is the disk full?',NULL,NULL,NULL,NULL,'en',0,1.7982689556186723709e+09,1.79826895562754154205e+09);
CREATE TABLE spending (
	day TEXT NOT NULL, 
	tokens INTEGER NOT NULL, 
	CONSTRAINT spending_pk PRIMARY KEY (day)
);
INSERT INTO "spending" VALUES('2026-12-26',5034);
CREATE TABLE summaries (
	session_id TEXT NOT NULL, 
	strand TEXT NOT NULL, 
	summary TEXT NOT NULL, 
	CONSTRAINT summaries_pk PRIMARY KEY (session_id, strand), 
	CONSTRAINT summaries_session_id_fk FOREIGN KEY(session_id) REFERENCES sessions (id) ON DELETE CASCADE
);
INSERT INTO "summaries" VALUES('slack-C0GENERAL-1798268953.000021','','{"text": "The pool is full. \u8fde\u63a5\u6c60\u5df2\u6ee1\u3002\n\nRecord, oldest first:\nUser: [2026-12-26T07:09:14Z] alice: what is wrong? Uploaded notes.txt: [E1] notes.txt: 1 line(s). The pool holds 20 connections.\nYou: The pool is full. \u8fde\u63a5\u6c60\u5df2\u6ee1\u3002\nUser: [2026-12-26T07:09:14Z] alice: and now?\n[E2] search_logs {} \u2192 57 errors and 0 warnings in 655 log records from 2026-12-\u2026 ERROR storefront \u00d757 07:08:10\u201307:09:06: call to payments failed: 500", "covers": 5}');
CREATE TABLE switches (
	name TEXT NOT NULL, 
	value TEXT NOT NULL, 
	CONSTRAINT switches_pk PRIMARY KEY (name)
);
INSERT INTO "switches" VALUES('persona:C0GENERAL','minimal');
CREATE TABLE timeline (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	incident_id INTEGER NOT NULL, 
	at DOUBLE NOT NULL, 
	kind TEXT NOT NULL, 
	text TEXT NOT NULL, 
	CONSTRAINT timeline_incident_id_fk FOREIGN KEY(incident_id) REFERENCES incidents (id) ON DELETE CASCADE
);
INSERT INTO "timeline" VALUES(1,1,1.79826894955037307742e+09,'alert','HighErrorRate storefront began to fire.');
INSERT INTO "timeline" VALUES(2,1,1.79826894979491281505e+09,'report','payments is the likely cause of HighErrorRate.');
INSERT INTO "timeline" VALUES(3,1,1.79826895072177076343e+09,'report','payments is failing.');
INSERT INTO "timeline" VALUES(4,1,1.79826895076910090441e+09,'action','Proposal 1 proposed (triage): touch restarted-payments');
INSERT INTO "timeline" VALUES(5,1,1.79826895088562488554e+09,'action','Proposal 1 approved (alice (U0ALICE)): touch restarted-payments');
INSERT INTO "timeline" VALUES(6,1,1.79826895092644143108e+09,'action','Proposal 1 done (PulseAgent): touch restarted-payments');
INSERT INTO "timeline" VALUES(7,1,1798268952.34199,'resolved','Every alert has resolved.');
INSERT INTO "timeline" VALUES(8,1,1.79826895386941814419e+09,'verdict','✅ The fix held. The alert has been clear for 1 s since restart(service=payments). The new errors in the log have stopped.');
INSERT INTO "timeline" VALUES(9,2,1.79826895468041300773e+09,'alert','CartErrors basket began to fire.');
INSERT INTO "timeline" VALUES(10,2,1798268955.01808,'report','cart is the likely cause of CartErrors.');
INSERT INTO "timeline" VALUES(11,2,1.79826895520820212361e+09,'report','cart is failing.');
INSERT INTO "timeline" VALUES(12,2,1.79826895526191592221e+09,'action','Proposal 2 proposed (triage): touch restarted-cart');
CREATE INDEX audit_at_ix ON audit (at);
CREATE INDEX changes_at_ix ON changes (at);
CREATE INDEX jobs_kind_due_at_ix ON jobs (kind, due_at);
CREATE INDEX jobs_lane_id_ix ON jobs (lane, id);
CREATE INDEX jobs_owner_ix ON jobs (owner);
CREATE INDEX receipts_at_ix ON receipts (at);
CREATE INDEX sessions_channel_thread_ix ON sessions (channel, thread);
CREATE INDEX sessions_updated_at_ix ON sessions (updated_at);
CREATE INDEX evidence_at_ix ON evidence (at);
CREATE INDEX files_at_ix ON files (at);
CREATE INDEX inbox_session_id_ix ON inbox (session_id);
CREATE INDEX incidents_opened_at_ix ON incidents (opened_at);
CREATE INDEX incidents_resolved_at_ix ON incidents (resolved_at);
CREATE INDEX messages_session_id_strand_ix ON messages (session_id, strand);
CREATE INDEX outbox_due_at_ix ON outbox (due_at);
CREATE UNIQUE INDEX outbox_session_id_key_ix ON outbox (session_id, "key");
CREATE INDEX proposals_session_id_ix ON proposals (session_id);
CREATE INDEX proposals_state_ix ON proposals (state);
CREATE INDEX alerts_group_key_ix ON alerts (group_key);
CREATE INDEX alerts_incident_id_ix ON alerts (incident_id);
CREATE INDEX alerts_node_ix ON alerts (node);
CREATE INDEX alerts_service_ix ON alerts (service);
CREATE INDEX timeline_incident_id_ix ON timeline (incident_id);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('jobs',20);
INSERT INTO "sqlite_sequence" VALUES('incidents',2);
INSERT INTO "sqlite_sequence" VALUES('timeline',12);
INSERT INTO "sqlite_sequence" VALUES('inbox',16);
INSERT INTO "sqlite_sequence" VALUES('outbox',38);
INSERT INTO "sqlite_sequence" VALUES('messages',14);
INSERT INTO "sqlite_sequence" VALUES('proposals',2);
INSERT INTO "sqlite_sequence" VALUES('audit',6);
INSERT INTO "sqlite_sequence" VALUES('changes',1);
COMMIT;
